{{/* Each takes (list $ COMPONENT). */}}
{{- define "macaronic.name" -}}
{{ (first .).Release.Name }}-{{ last . }}
{{- end }}

{{- define "macaronic.selector" -}}
{ app.kubernetes.io/name: macaronic, app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}, app.kubernetes.io/component: {{ last . }} }
{{- end }}

{{- define "macaronic.metadata" -}}
{ name: {{ include "macaronic.name" . }}, labels: {{ include "macaronic.selector" . }} }
{{- end }}

{{/* Takes (list $ TARGET). */}}
{{- define "macaronic.image" -}}
{{- $root := first . -}}
{{ $root.Values.image.repository }}:{{ $root.Values.image.tag | default $root.Chart.AppVersion }}-{{ last . }}
{{- end }}

{{- define "macaronic.secret" -}}
{{ .Values.existingSecret | default (include "macaronic.name" (list . "secrets")) }}
{{- end }}

{{- define "macaronic.pod" -}}
automountServiceAccountToken: false
{{- /* Kubernetes would set variables that begin with MACARONIC_ for a release of that name. */}}
enableServiceLinks: false
imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
securityContext: { runAsNonRoot: true, runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000, seccompProfile: { type: RuntimeDefault } }
{{- end }}

{{- define "macaronic.containerSecurity" -}}
{ allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
{{- end }}

{{- define "macaronic.claim" -}}
[{ metadata: { name: data }, spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: {{ . }} } } } }]
{{- end }}
