import type { JsMsg } from 'nats';
import { Alarm } from './alarm.ts';
import type { Cluster } from './cluster.ts';
import { RENEWALS_A_LEASE } from './kv-lease.ts';
import { subjects } from './subjects.ts';

/** Waiters that fall silent without withdrawing, as when the coordinator restarts, have this long to come back. */
const ABANDONED_AFTER_LEASES = 10;

/** Keeps a running job's message from being redelivered, and notices when no run wants the job any more. */
export function startHeartbeat(cluster: Cluster, key: string, message: JsMsg, onUnwanted: () => void): () => void {
  const { leaseMs } = cluster.settings;
  const alarm = new Alarm();
  const withdrawals = cluster.nats.subscribe(subjects.withdrawn(key), { callback: alarm.ring });
  const heartbeat = setInterval(() => cluster.nats.isClosed() || message.working(), leaseMs / RENEWALS_A_LEASE);
  let computing = true;

  const watch = async (): Promise<void> => {
    for (let silences = 0; ;) {
      const withdrawn = await alarm.wait(leaseMs);
      if (!computing) return;
      silences = (await cluster.isAnswered(subjects.wanted(key))) ? 0 : silences + 1;
      if (silences >= (withdrawn ? 1 : ABANDONED_AFTER_LEASES)) return onUnwanted();
    }
  };
  void watch();
  return () => {
    computing = false;
    alarm.ring();
    clearInterval(heartbeat);
    withdrawals.unsubscribe();
  };
}
