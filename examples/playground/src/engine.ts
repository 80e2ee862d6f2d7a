// The page's end of the worker.
import type { Reply, Request, Service } from "./messages.ts";

export class Stopped extends Error {}

interface Waiter {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export class Engine {
  #worker?: Worker;
  /** The worker answers in the order that it was asked. */
  #waiters: Waiter[] = [];

  call<Method extends keyof Service>(method: Method, ...args: Parameters<Service[Method]>) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ method, args } satisfies Request);
    return new Promise<Awaited<ReturnType<Service[Method]>>>((resolve, reject) => {
      this.#waiters.push({ resolve, reject });
    });
  }

  /** Ends whatever is running. The page holds the files, so they stay as they were before that run. */
  stop(reason: Error = new Stopped()): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const waiter of this.#waiters.splice(0)) waiter.reject(reason);
  }

  #start(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      const waiter = this.#waiters.shift();
      if ("error" in data) waiter?.reject(new Error(data.error));
      else waiter?.resolve(data.value);
    };
    worker.onerror = () => this.stop(new Error("SQLite could not be started in this browser."));
    return worker;
  }
}
