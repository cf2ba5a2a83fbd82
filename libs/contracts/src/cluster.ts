export * from './generated/macaronic/v1/coordinator_pb.ts';
export * from './generated/macaronic/v1/job_pb.ts';
