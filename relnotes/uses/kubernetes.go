package uses

import "strings"

// Kubernetes returns the built-in profile of Kubernetes, which the caller may change.
// Its removals are facts from the project's Deprecated API Migration Guide, up to 1.32.
func Kubernetes() Profile {
	component := func(names, commands string) Component {
		return Component{Names: strings.Fields(names), Commands: strings.Fields(commands)}
	}
	p := Profile{
		Projects: []string{"kubernetes", "k8s"},
		Components: []Component{
			component("kube-apiserver apiserver apiservers kube-api", ""),
			component("kube-controller-manager controller-manager kcm kube-controller", ""),
			component("cloud-controller-manager", ""),
			component("kube-scheduler scheduler", ""),
			component("kube-proxy", ""),
			component("kubelet kubelets", ""),
			component("kubeadm", "init join upgrade reset config token certs kubeconfig alpha version"),
			component("kubectl", "alpha annotate api-resources apply attach auth autoscale certificate "+
				"cluster-info config convert cordon cp create debug delete describe diff drain edit events exec "+
				"explain expose get kustomize label logs patch plugin port-forward proxy replace rolling-update "+
				"rollout run scale set taint top uncordon version wait"),
		},
		ImportPaths: []string{"k8s.io"},
		APIGroups:   []string{"k8s.io"},
		Kinds: strings.Fields("Pod Service Node Namespace Secret ConfigMap Endpoints Job ServiceAccount " +
			"PersistentVolume PersistentVolumeClaim ReplicationController ResourceQuota LimitRange ComponentStatus"),
	}
	for line := range strings.Lines(kubernetesRemovals) {
		if fields := strings.Fields(line); len(fields) > 0 {
			removal := Removal{Line: fields[0], API: fields[1], Kinds: fields[3:]}
			removal.Replacement = strings.Trim(fields[2], "-")
			p.Removals = append(p.Removals, removal)
			p.Kinds = append(p.Kinds, removal.Kinds...)
		}
	}
	return p
}

// kubernetesRemovals has the release, the API, its replacement or a dash, and the kinds.
const kubernetesRemovals = `
1.16 extensions/v1beta1 apps/v1 DaemonSet Deployment ReplicaSet
1.16 extensions/v1beta1 networking.k8s.io/v1 NetworkPolicy
1.16 extensions/v1beta1 policy/v1beta1 PodSecurityPolicy
1.16 apps/v1beta1 apps/v1 Deployment ReplicaSet StatefulSet
1.16 apps/v1beta2 apps/v1 DaemonSet Deployment ReplicaSet StatefulSet
1.22 admissionregistration.k8s.io/v1beta1 admissionregistration.k8s.io/v1 MutatingWebhookConfiguration
1.22 admissionregistration.k8s.io/v1beta1 admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration
1.22 apiextensions.k8s.io/v1beta1 apiextensions.k8s.io/v1 CustomResourceDefinition
1.22 apiregistration.k8s.io/v1beta1 apiregistration.k8s.io/v1 APIService
1.22 authentication.k8s.io/v1beta1 authentication.k8s.io/v1 TokenReview
1.22 authorization.k8s.io/v1beta1 authorization.k8s.io/v1 SubjectAccessReview LocalSubjectAccessReview
1.22 authorization.k8s.io/v1beta1 authorization.k8s.io/v1 SelfSubjectAccessReview SelfSubjectRulesReview
1.22 certificates.k8s.io/v1beta1 certificates.k8s.io/v1 CertificateSigningRequest
1.22 coordination.k8s.io/v1beta1 coordination.k8s.io/v1 Lease
1.22 extensions/v1beta1 networking.k8s.io/v1 Ingress
1.22 networking.k8s.io/v1beta1 networking.k8s.io/v1 Ingress IngressClass
1.22 rbac.authorization.k8s.io/v1beta1 rbac.authorization.k8s.io/v1 ClusterRole ClusterRoleBinding Role RoleBinding
1.22 scheduling.k8s.io/v1beta1 scheduling.k8s.io/v1 PriorityClass
1.22 storage.k8s.io/v1beta1 storage.k8s.io/v1 CSIDriver CSINode StorageClass VolumeAttachment
1.25 batch/v1beta1 batch/v1 CronJob
1.25 discovery.k8s.io/v1beta1 discovery.k8s.io/v1 EndpointSlice
1.25 events.k8s.io/v1beta1 events.k8s.io/v1 Event
1.25 autoscaling/v2beta1 autoscaling/v2 HorizontalPodAutoscaler
1.25 policy/v1beta1 policy/v1 PodDisruptionBudget
1.25 policy/v1beta1 - PodSecurityPolicy
1.25 node.k8s.io/v1beta1 node.k8s.io/v1 RuntimeClass
1.26 flowcontrol.apiserver.k8s.io/v1beta1 flowcontrol.apiserver.k8s.io/v1beta2 FlowSchema PriorityLevelConfiguration
1.26 autoscaling/v2beta2 autoscaling/v2 HorizontalPodAutoscaler
1.27 storage.k8s.io/v1beta1 storage.k8s.io/v1 CSIStorageCapacity
1.29 flowcontrol.apiserver.k8s.io/v1beta2 flowcontrol.apiserver.k8s.io/v1 FlowSchema PriorityLevelConfiguration
1.32 flowcontrol.apiserver.k8s.io/v1beta3 flowcontrol.apiserver.k8s.io/v1 FlowSchema PriorityLevelConfiguration
`
