import { CredentialProvider } from 'minio/dist/esm/CredentialProvider.mjs';
import { Credentials } from 'minio/dist/esm/Credentials.mjs';

/** This gives the keys of the role that AWS gives a pod or a machine. MinIO's own provider misreads a container's. */
export class RoleProvider extends CredentialProvider {
  // AWS's provider keeps the keys, and renews them before they expire.
  readonly #provider = import('@aws-sdk/credential-provider-node').then(({ defaultProvider }) => defaultProvider());

  constructor() {
    super({ accessKey: '', secretKey: '' });
  }

  override async getCredentials(): Promise<Credentials> {
    const provide = await this.#provider;
    const { accessKeyId, secretAccessKey, sessionToken } = await provide();
    return new Credentials({ accessKey: accessKeyId, secretKey: secretAccessKey, sessionToken });
  }
}
