{{- if not .Values.s3.url }}
{{- $id := list $ "minio" }}
apiVersion: apps/v1
kind: StatefulSet
metadata: {{ include "macaronic.metadata" $id }}
spec:
  serviceName: {{ include "macaronic.name" $id }}
  selector: { matchLabels: {{ include "macaronic.selector" $id }} }
  volumeClaimTemplates: {{ include "macaronic.claim" .Values.s3.storage }}
  template:
    metadata: { labels: {{ include "macaronic.selector" $id }} }
    spec:
      nodeSelector: { kubernetes.io/arch: amd64 }
      {{- include "macaronic.pod" $ | nindent 6 }}
      volumes: [{ name: tmp, emptyDir: {} }]
      containers:
        - name: minio
          image: {{ include "macaronic.image" $id }}
          env:
            - name: MINIO_ROOT_USER
              valueFrom: { secretKeyRef: { name: {{ include "macaronic.secret" $ }}, key: MACARONIC_S3_ACCESS_KEY } }
            - name: MINIO_ROOT_PASSWORD
              valueFrom: { secretKeyRef: { name: {{ include "macaronic.secret" $ }}, key: MACARONIC_S3_SECRET_KEY } }
          readinessProbe: { httpGet: { path: /minio/health/cluster, port: 9000 } }
          resources: {{ toJson .Values.s3.resources }}
          securityContext: {{ include "macaronic.containerSecurity" $ }}
          volumeMounts: [{ name: tmp, mountPath: /tmp }, { name: data, mountPath: /data }]
---
apiVersion: v1
kind: Service
metadata: {{ include "macaronic.metadata" $id }}
spec:
  selector: {{ include "macaronic.selector" $id }}
  ports: [{ name: s3, port: 9000 }]
{{- end }}
