// The least that a client can do: it asks for the generated site's pages by number, and reads nothing of the replies.
// Each reply is small enough to come in one piece. Arguments: the URL, the certificate, the pages and the connections.
import { readFileSync } from 'node:fs';
import { connect } from 'node:tls';

const [url, caFile, pages, connections] = process.argv.slice(2);
const { hostname: host, port } = new URL(url);
const ca = readFileSync(caFile);
let asked = 0;
let answered = 0;

function askNext(socket) {
  if (asked === Number(pages)) socket.end();
  else socket.write(`GET /section-0/article-${asked++} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
}

for (let i = 0; i < Number(connections); i++) {
  const socket = connect({ host, port, ca }, () => askNext(socket));
  socket.on('data', (bytes) => {
    if (bytes.includes('HTTP/1.1 200')) answered++;
    askNext(socket);
  });
}
process.on('exit', () => console.log(answered));
