import { type DescFile, type DescService, toBinary } from '@bufbuild/protobuf';
import { FileDescriptorProtoSchema } from '@bufbuild/protobuf/wkt';
import { loadSync, type PackageDefinition } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { protoPath as healthProto } from 'grpc-health-check';

/** Describes a service from the compiler's own descriptors: proto-loader's are wrong for a file with a `map`. */
export function reflectionOf(service: DescService): ReflectionService {
  const withImports = (file: DescFile): DescFile[] => [file, ...file.dependencies.flatMap(withImports)];
  const fileDescriptorProtos = withImports(service.file).map(({ proto }) =>
    Buffer.from(toBinary(FileDescriptorProtoSchema, proto)),
  );
  const own = { [service.typeName]: { fileDescriptorProtos } } as unknown as PackageDefinition;
  return new ReflectionService(
    { ...own, ...loadSync(healthProto) },
    { services: [service.typeName, 'grpc.health.v1.Health'] },
  );
}
