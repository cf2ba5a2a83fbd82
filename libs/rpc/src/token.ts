import { ServerInterceptingCall, type ServerInterceptor, status } from '@grpc/grpc-js';
import { TOKEN_WANTED } from './access.ts';

/** Refuses every call without the token, but for health checks, which load balancers make without one. */
export function requireToken(admits: (header: string) => boolean): ServerInterceptor {
  return ({ path }, call) =>
    new ServerInterceptingCall(call, {
      start: (listen) =>
        listen({
          onReceiveMetadata: (metadata, next) => {
            const isOpen = path.startsWith('/grpc.health.v1.Health/');
            if (isOpen || admits(String(metadata.get('authorization')[0]))) next(metadata);
            else call.sendStatus({ code: status.UNAUTHENTICATED, details: TOKEN_WANTED });
          },
        }),
    });
}
