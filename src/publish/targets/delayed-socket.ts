import type { EventEmitter } from 'node:events';
import { Socket, type TcpSocketConnectOpts } from 'node:net';
import { Duplex } from 'node:stream';

/** Some servers answer the transfer command only after the handshake, so the delay needs a time limit. */
const MAX_WRITE_DELAY_MS = 1000;

/**
 * An FTPS data connection that sends nothing until the server has answered the transfer command. The FTP
 * library starts its TLS handshake at once, and some servers drop a connection that does so.
 */
export class DelayedSocket extends Duplex {
  readonly #socket = new Socket({ allowHalfOpen: true });
  readonly #control: EventEmitter;
  #released: Promise<void> = Promise.resolve();

  constructor(control: EventEmitter) {
    // The TLS socket takes this over, and a server may wait for our side to close before it confirms a download.
    super({ allowHalfOpen: false });
    this.#control = control;
    this.#socket.on('data', (chunk) => this.push(chunk) || this.#socket.pause());
    this.#socket.on('end', () => this.push(null));
    this.#socket.on('error', (error) => this.destroy(error));
    this.#socket.on('timeout', () => this.emit('timeout'));
  }

  connect(options: TcpSocketConnectOpts, onConnected: () => void): void {
    this.#socket.connect(options, () => {
      this.#released = new Promise((release) => {
        this.#control.once('data', () => release());
        setTimeout(release, MAX_WRITE_DELAY_MS).unref();
      });
      onConnected();
    });
  }

  setTimeout(timeoutMs: number): void {
    this.#socket.setTimeout(timeoutMs);
  }

  override _read(): void {
    this.#socket.resume();
  }

  override _write(chunk: Buffer, _encoding: string, done: (error?: Error | null) => void): void {
    void this.#released.then(() => this.#socket.write(chunk, done));
  }

  override _final(done: () => void): void {
    this.#socket.end(done);
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#socket.destroy();
    done(error);
  }
}
