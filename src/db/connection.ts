// Our subclass of pg's client, which works behind a transaction pooler and never lets an error end the process.
import type { EventEmitter } from "node:events";
import type { Socket } from "node:net";
import pg from "pg";
import { explainConnectError } from "../../prisma/engine/refusals.js";
import { withoutGlobalParsers } from "./parsers.js";

const BEGIN = /^\s*(begin(\s+(work|transaction))?|start\s+transaction)\b/i;

type Statement = string | pg.QueryConfig;
type Callback = (error: unknown, result?: unknown) => void;

/** The client that our pools make. It reports errors only through its promises, never by a throw or an event. */
export class Connection extends pg.Client {
  /** Set behind a pooler, where others share the session: the `set local` statements that begin each transaction. */
  localSettings: string | undefined;

  readonly #badConfig: Error | undefined;
  #previous: Promise<unknown> = Promise.resolve();
  #isOwedAnswer = false;

  constructor(config?: pg.ClientConfig) {
    // pg reads the URL's certificate files here. The pool may call this outside any promise, where a throw
    // would end the process, so the error is kept for `connect`.
    const badConfig = errorOf(() => new pg.Client(config));
    super(badConfig ? {} : config);
    this.#badConfig = badConfig;
    // An `error` event with no listener would end the process. The statement fails too, and its caller handles that.
    this.on("error", () => {});
    this.on("drain", () => {
      this.#isOwedAnswer = false;
    });
    failOnThrow(this.#socket);
    // TLS replaces the socket, so the new one needs the same guard.
    this.connection.once("sslconnect", () => failOnThrow(this.#socket));
  }

  get #socket(): Socket {
    return this.connection.stream as Socket;
  }

  #send(statement: Statement, values?: unknown[], callback?: Callback): Promise<unknown> {
    this.#isOwedAnswer = true;
    return Reflect.apply(super.query, this, [statement, values, callback]);
  }

  // biome-ignore lint/suspicious/noExplicitAny: stands for each of pg's overloads
  override connect(callback?: any): any {
    const connected = this.#badConfig ? Promise.reject(this.#badConfig) : super.connect();
    return answer(
      connected.catch((error) => Promise.reject(explainConnectError(error))),
      callback,
    );
  }

  // biome-ignore lint/suspicious/noExplicitAny: stands for each of pg's overloads
  override query(given: any, values?: any, callback?: any): any {
    const statement = given.types ? { ...given, types: withoutGlobalParsers(given.types) } : given;
    if (!this.localSettings) return this.#send(statement, values, callback);
    // Statements run one at a time, so that none lands inside the transaction that we open for another.
    const result = this.#previous.then(() => this.#inTransaction(statement, values));
    this.#previous = result.catch(() => {});
    return answer(result, callback);
  }

  async #inTransaction(statement: Statement, values?: unknown[]): Promise<unknown> {
    if (this.getTransactionStatus() !== "I") return this.#send(statement, values);
    const text = typeof statement === "string" ? statement : statement.text;
    const begin = "begin isolation level read committed";
    // An isolation level in the caller's own BEGIN comes after ours in the text, and so overrides it.
    if (BEGIN.test(text)) {
      const begun = await this.#send(text.replace(BEGIN, begin));
      await this.#send(`${this.localSettings}`);
      return begun;
    }
    await this.#send(`${begin}; ${this.localSettings}`);
    try {
      const result = await this.#send(statement, values);
      await this.#send("commit");
      return result;
    } catch (error) {
      await this.#send("rollback").catch(() => {});
      throw error;
    }
  }

  /** Changes the timeout of `dropWhenSilent`, for a connection whose statements are known to be slow. */
  allowSilence(timeoutMs: number): void {
    this.#socket.setTimeout(timeoutMs);
  }

  /**
   * Destroys the socket, which fails the running statement. Unlike `end`, it does not wait for a server that may be
   * gone.
   */
  cutOff(): void {
    this.#socket.destroy();
  }

  /**
   * Closes the connection when the server owes an answer and sends nothing for `timeoutMs`. pg's own `query_timeout`
   * would leave the dead connection in the pool for the next caller.
   */
  dropWhenSilent(timeoutMs: number): void {
    const socket = this.#socket;
    socket.setTimeout(timeoutMs).on("timeout", () => {
      const { bytesRead } = socket;
      if (!this.#isOwedAnswer && !socket.writableEnded) return;
      // Node runs timers before it reads sockets, so after a pause of this process the answer may be waiting unread.
      setImmediate(() => {
        if (socket.bytesRead > bytesRead) return;
        socket.destroy(new Error(`the database did not answer within ${socket.timeout} ms`));
      });
    });
  }
}

/**
 * pg reads the server's messages, and calls our listeners, inside the socket's events. A throw there, as on a
 * kind of login that pg does not know, would end the process. This makes it an error of the one connection.
 */
function failOnThrow(socket: Socket): void {
  const emit: EventEmitter["emit"] = socket.emit.bind(socket);
  socket.emit = (event: string, ...args: unknown[]) => {
    try {
      return emit(event, ...args);
    } catch (error) {
      socket.destroy(error as Error);
      return true;
    }
  };
}

function errorOf(work: () => unknown): Error | undefined {
  try {
    work();
  } catch (error) {
    return error as Error;
  }
}

/** Gives `result` to the callback, which pg's pool passes, or else returns the promise. */
function answer(result: Promise<unknown>, callback?: Callback) {
  if (!callback) return result;
  result.then((value) => callback(undefined, value), callback);
}
