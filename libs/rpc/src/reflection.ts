import { type DescFile, type DescService, fromBinary, toBinary } from '@bufbuild/protobuf';
import { type FileDescriptorProto, FileDescriptorProtoSchema } from '@bufbuild/protobuf/wkt';
import type { PackageDefinition } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { service as health } from 'grpc-health-check';

/** Describes a service from the compiler's own descriptors: proto-loader's are wrong for a file with a `map`. */
export function reflectionOf(service: DescService): ReflectionService {
  const withImports = (file: DescFile): FileDescriptorProto[] => [
    file.proto,
    ...file.dependencies.flatMap(withImports),
  ];
  const files = [...withImports(service.file), healthFile()];
  const fileDescriptorProtos = files.map((file) => Buffer.from(toBinary(FileDescriptorProtoSchema, file)));
  return new ReflectionService({ all: { fileDescriptorProtos } } as unknown as PackageDefinition);
}

/** The health service comes only through proto-loader, which leaves "Entry" off the name of a map's entry type. */
function healthFile(): FileDescriptorProto {
  const file = fromBinary(FileDescriptorProtoSchema, health.Check.requestType.fileDescriptorProtos[0]);
  for (const { nestedType, field } of file.messageType) {
    for (const entry of nestedType.filter(({ options }) => options?.mapEntry)) {
      for (const map of field.filter(({ typeName }) => typeName === entry.name)) map.typeName += 'Entry';
      entry.name += 'Entry';
    }
  }
  return file;
}
