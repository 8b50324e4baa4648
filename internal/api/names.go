// Package api holds the names and stored formats that users and their tools
// see: annotations, labels, finalizers, reasons, status and Pontoon's own kinds.
package api

// Pontoon's own API group.
const (
	Group   = "pontoon.dev"
	Version = "v1alpha1"
)

// Annotations that users set, under Config Connector's names.
const (
	ProjectID          = "cnrm.cloud.google.com/project-id"
	FolderID           = "cnrm.cloud.google.com/folder-id"
	OrganizationID     = "cnrm.cloud.google.com/organization-id"
	DeletionPolicy     = "cnrm.cloud.google.com/deletion-policy"
	StateIntoSpec      = "cnrm.cloud.google.com/state-into-spec"
	ConflictPrevention = "cnrm.cloud.google.com/management-conflict-prevention-policy"
	Unmanaged          = "cnrm.cloud.google.com/unmanaged"
)

// Annotations that users set, Pontoon's own.
const (
	Mode          = "pontoon.dev/mode"
	Approve       = "pontoon.dev/approve"
	ReconcileNow  = "pontoon.dev/reconcile-now"
	IgnoreFields  = "pontoon.dev/ignore-fields"
	RemovedFields = "pontoon.dev/removed-fields"
	Adopt         = "pontoon.dev/adopt"
	Replace       = "pontoon.dev/replace"
	DependsOn     = "pontoon.dev/depends-on"
	OutputsSecret = "pontoon.dev/outputs-secret"
	// UseProviderConfig picks one of several ProviderConfigs open to a namespace.
	UseProviderConfig = "pontoon.dev/provider-config"
	// Accept keeps a resource whose creation did not finish, as it is.
	Accept = "pontoon.dev/accept"
	// Timeout is how long a creation, update or deletion may take.
	Timeout = "pontoon.dev/timeout"
	// RetryCreate gives permission to repeat a creation whose outcome is unknown.
	RetryCreate = "pontoon.dev/retry-create"
	// AllowReferencesFrom, on a namespace, lists those that may refer into it.
	AllowReferencesFrom = "pontoon.dev/allow-references-from"
)

// What Pontoon writes on objects.
const (
	// IdentityAnnotation holds a Pin.
	IdentityAnnotation = "pontoon.dev/identity"
	// Finalizer holds an object until its resource is deleted or abandoned.
	Finalizer = "cnrm.cloud.google.com/finalizer"
	// DefenderFinalizer is Config Connector's, and arrives in exported manifests.
	// Pontoon removes it with its own, as nothing else may be there to do so.
	DefenderFinalizer = "cnrm.cloud.google.com/deletion-defender"
	// InUseFinalizer holds a state Secret or a configuration that objects need.
	InUseFinalizer = "pontoon.dev/in-use"
	// ManagedLabel, set to "true", marks the CRDs that Pontoon owns.
	ManagedLabel = "pontoon.dev/managed"
	// OutputsLabel, set to "true", marks the Secrets that hold an object's outputs, whatever its provider.
	OutputsLabel = "managed-by-cnrm"
	// ShardLabel, on a namespace, names the shard that serves it.
	ShardLabel = "pontoon.dev/shard"
	// FieldManager is the name under which Pontoon writes.
	FieldManager = "pontoon"
)

// ForeignLabel marks the CRDs that Config Connector owns.
const ForeignLabel = "cnrm.cloud.google.com/managed-by-kcc"

// Owned reports whether a CRD with these labels is Pontoon's. One that Config
// Connector has applied again keeps Pontoon's label beside its own, and is not.
func Owned(labels map[string]string) bool {
	return labels[ManagedLabel] == "true" && labels[ForeignLabel] != "true"
}

// Reasons of the Ready condition, and of the events that go with it.
const (
	ReasonUpToDate           = "UpToDate"
	ReasonUpdating           = "Updating"
	ReasonUpdateFailed       = "UpdateFailed"
	ReasonDependencyNotFound = "DependencyNotFound"
	ReasonDependencyNotReady = "DependencyNotReady"
	ReasonDependencyInvalid  = "DependencyInvalid"
	ReasonManagementConflict = "ManagementConflict"
	ReasonDeleting           = "Deleting"
	ReasonDeleted            = "Deleted"
	ReasonDeleteFailed       = "DeleteFailed"
	ReasonPaused             = "Paused"
	ReasonAwaitingApproval   = "AwaitingApproval"
	ReasonDrifted            = "Drifted"
	ReasonCreateUnconfirmed  = "CreateUnconfirmed"
	ReasonCreateIncomplete   = "CreateIncomplete"
	ReasonUnhealthy          = "Unhealthy"
)

// Reasons of events that have no condition.
const (
	EventResourceLost        = "ResourceLost"
	EventDriftRepaired       = "DriftRepaired"
	EventDeletionUnconfirmed = "DeletionUnconfirmed"
	EventResourceOrphaned    = "ResourceOrphaned"
	EventInvalidAnnotation   = "InvalidAnnotation"
	EventWaiting             = "Waiting"
	EventSpecWarning         = "SpecWarning"
)
