// The baseline of bench/load.ts: Express, parsing the same body and doing nothing with it.
import express from 'express';

const server = express()
  .put('/api/run/trials/:index', express.json(), (_request, response) => response.status(204).end())
  .listen(0, '127.0.0.1', () => console.log(server.address().port));
