{{- if not .Values.existingSecret }}
{{- $needed := list "MACARONIC_TOKEN" "MACARONIC_S3_ACCESS_KEY" "MACARONIC_S3_SECRET_KEY" }}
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
