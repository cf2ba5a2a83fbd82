import { create, type DescMessage, type Message, type MessageInitShape, type MessageShape } from '@bufbuild/protobuf';

type Fields<Schema extends DescMessage> = Omit<MessageShape<Schema>, keyof Message>;

/**
 * Makes a message from settings that have exactly its fields. Protobuf's own `create` drops a key that it does not
 * know, which would leave that setting out of the job's key. Here such a key is a type error, and so is a missing one.
 */
export function exactMessage<Schema extends DescMessage, Given extends Fields<Schema>>(
  schema: Schema,
  fields: Given & Record<Exclude<keyof Given, keyof Fields<Schema>>, never>,
): MessageShape<Schema> {
  return create(schema, fields as unknown as MessageInitShape<Schema>);
}
