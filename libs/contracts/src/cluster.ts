export * from './generated/macaronic/v1/job_pb.ts';
