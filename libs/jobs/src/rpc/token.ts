import { createHash, timingSafeEqual } from 'node:crypto';
import { ServerInterceptingCall, type ServerInterceptor, status } from '@grpc/grpc-js';

/** Refuses every call without the token, but for health checks, which load balancers make without one. */
export function requireToken(token: string): ServerInterceptor {
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  const expected = hash(`Bearer ${token}`);
  return ({ path }, call) =>
    new ServerInterceptingCall(call, {
      start: (listen) =>
        listen({
          onReceiveMetadata: (metadata, next) => {
            const given = hash(String(metadata.get('authorization')[0]));
            if (path.startsWith('/grpc.health.v1.Health/') || timingSafeEqual(given, expected)) next(metadata);
            else
              call.sendStatus({
                code: status.UNAUTHENTICATED,
                details: 'Send the header "authorization: Bearer TOKEN".',
              });
          },
        }),
    });
}
