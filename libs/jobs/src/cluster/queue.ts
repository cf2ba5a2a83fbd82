import { create, toBinary } from '@bufbuild/protobuf';
import { badInput, MacaronicError, QueuedJobSchema } from '@macaronic/contracts';
import {
  AckPolicy,
  type Consumer,
  headers,
  type JetStreamManager,
  type KV,
  nanos,
  type NatsConnection,
  type NatsError,
  RetentionPolicy,
} from 'nats';
import type { Call } from '../call.ts';
import { jobName, stageName } from '../job-options.ts';
import { subjects } from './subjects.ts';

const STREAM = 'MACARONIC_JOBS';

/** The server refused a write because the subject's last message was not the expected one. */
export function isConflict(error: unknown): boolean {
  return (error as NatsError).api_error?.err_code === 10071;
}

/** This is the JetStream work queue: one stream, with a durable consumer named after each stage. */
export class Queue {
  readonly #declarations: (() => Promise<unknown>)[] = [];

  private constructor(
    private readonly manager: JetStreamManager,
    private readonly leaseMs: number,
    /** This is the largest message, with room for its headers. */
    readonly maxBytes: number,
  ) {}

  static async open(nats: NatsConnection, leaseMs: number): Promise<Queue> {
    const manager = await nats.jetstreamManager().catch((cause: unknown) => {
      throw new MacaronicError('unavailable', 'The NATS server has no JetStream. Start it with --jetstream.', {
        cause,
      });
    });
    const queue = new Queue(manager, leaseMs, (nats.info?.max_payload ?? 0) - 1024);
    const config = { name: STREAM, subjects: [subjects.queue('*', '*')], retention: RetentionPolicy.Workqueue };
    // An operator may have made the stream already, with more replicas.
    await queue.#declare(() => manager.streams.info(STREAM).catch(() => manager.streams.add(config)));
    return queue;
  }

  /** Gives a key-value bucket whose entries vanish after `ms`. */
  bucket(name: string, ms: number): Promise<KV> {
    const { manager } = this;
    return this.#declare(async () => {
      const bucket = await manager.jetstream().views.kv(name, { ttl: ms });
      const { config } = await manager.streams.info(`KV_${name}`);
      if (config.max_age !== nanos(ms))
        await manager.streams.update(config.name, { max_age: nanos(ms), duplicate_window: 0 });
      return bucket;
    });
  }

  /** Makes the stage's consumer if there is none. KEDA needs it before the stage has any worker. */
  async consumer(stage: string): Promise<Consumer> {
    const config = {
      durable_name: stage,
      filter_subject: subjects.queue(stage, '*'),
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(this.leaseMs),
    };
    await this.#declare(() => this.manager.consumers.add(STREAM, config));
    return this.manager.jetstream().consumers.get(STREAM, stage);
  }

  /**
   * Declares the queue anew, for a server that may have come back with an empty disk. Waiters then fill the queue
   * again.
   */
  async declareAgain(): Promise<void> {
    for (const declare of this.#declarations) await declare();
  }

  #declare<T>(declare: () => Promise<T>): Promise<T> {
    this.#declarations.push(declare);
    return declare();
  }

  /** Returns false, and adds nothing, while the key is queued or being computed. So a waiter can repeat it freely. */
  async add({ job, key, request }: Call, run: string): Promise<boolean> {
    const message = toBinary(QueuedJobSchema, create(QueuedJobSchema, { key, job: jobName(job), request, run }));
    if (message.length > this.maxBytes) {
      throw badInput(`The request for ${job.name} has ${message.length} bytes, and the queue takes ${this.maxBytes}.`);
    }
    const ifAbsent = headers();
    ifAbsent.set('Nats-Expected-Last-Subject-Sequence', '0');
    try {
      await this.manager.jetstream().publish(subjects.queue(stageName(job), key), message, { headers: ifAbsent });
      return true;
    } catch (error) {
      if (isConflict(error)) return false;
      throw error;
    }
  }
}
