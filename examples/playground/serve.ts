// Usage: node examples/playground/serve.ts FOLDER PORT
// Serves static files on loopback until it is stopped. Port 0 takes any free one.
import { context } from "esbuild";

const [servedir, wanted] = process.argv.slice(2);
const server = await context({});
const { port } = await server.serve({ servedir, host: "127.0.0.1", port: Number(wanted) });
console.log(`The playground is at http://127.0.0.1:${port}/ (Ctrl-C stops it)`);
