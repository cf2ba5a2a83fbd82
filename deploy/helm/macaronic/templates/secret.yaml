{{- if not .Values.existingSecret }}
{{- $needed := list "MACARONIC_TOKEN" }}
{{- if not .Values.s3.serviceAccount }}{{ $needed = concat $needed (list "MACARONIC_S3_ACCESS_KEY" "MACARONIC_S3_SECRET_KEY") }}{{ end }}
{{- if not .Values.nats.url }}{{ $needed = append $needed "MACARONIC_NATS_TOKEN" }}{{ end }}
{{- range $needed }}
{{- $_ := required (printf "There is no default password. Set existingSecret, or secrets.%s." .) (get $.Values.secrets .) }}
{{- end }}
apiVersion: v1
kind: Secret
metadata: {{ include "macaronic.metadata" (list $ "secrets") }}
stringData:
  {{- range $name, $value := .Values.secrets }}
  {{ $name }}: {{ quote $value }}
  {{- end }}
{{- end }}
