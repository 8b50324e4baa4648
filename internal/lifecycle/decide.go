package lifecycle

// A Phase is a part of a pass, with its own list of rules.
type Phase string

// The phases of an object that is not being deleted. A pass goes through Preparing and
// Inspecting, then through one of the next four if there is a difference, and so on down.
const (
	Preparing  Phase = ""
	Inspecting Phase = "inspecting"
	Observing  Phase = "observing"
	Creating   Phase = "creating"
	Updating   Phase = "updating"
	Replacing  Phase = "replacing"
	Sending    Phase = "sending"
	Recording  Phase = "recording"
	Verifying  Phase = "verifying"
	Settling   Phase = "settling"
)

// The phases of an object that is being deleted, after Preparing, and of one that went
// while its resource was being made.
const (
	Locating  Phase = "locating"
	Deleting  Phase = "deleting"
	Releasing Phase = "releasing"
	Orphaned  Phase = "orphaned"
)

// Awaiting takes the place of a pass's first phases while the cloud is carrying out an operation.
const Awaiting Phase = "awaiting"

// Resuming is the phase of an object that takes another's record as its own.
const Resuming Phase = "resuming"

// A rule gives the step that it calls for, or nil to let the next rule speak. It changes nothing.
type rule func(*Facts) *Step

// rulesOf gives a phase's rules in order. The last of each always speaks.
var rulesOf = map[Phase][]rule{
	Preparing: preparingRules, Inspecting: inspectingRules, Observing: observingRules,
	Creating: creatingRules, Updating: updatingRules, Replacing: replacingRules,
	Sending: sendingRules, Recording: recordingRules, Verifying: verifyingRules, Settling: settlingRules,
	Locating: locatingRules, Deleting: deletingRules, Releasing: releasingRules, Orphaned: orphanedRules,
	Awaiting: awaitingRules,
	Resuming: resumingRules,
}

// Decide gives the next step: that of the first rule of the pass's phase that calls for one.
func Decide(f *Facts) Step {
	rules := rulesOf[f.Pass.Phase]
	if f.Pass.Phase == Preparing && f.Object.Deleting {
		rules = policyRules
	}
	step := reportFailure(f)
	for i := 0; step == nil; i++ {
		step = rules[i](f)
	}
	if step.Status == nil {
		step.Status = new(f.Status)
	}
	return *step
}

// preparingRules find out what the object asks for, and whether that needs the cloud.
var preparingRules = []rule{
	waitWhilePaused,
	take(CheckCredentials),
	resumeSavedRecord,
	dropSavedRecord,
	awaitDependencies,
	openState,
	take(Translate),
	resumeOperation,
	checkUnusedName,
	refuseFaultySpec,
	take(Declare),
	loadState,
	recordMatches,
	restUntilDue,
	enter(Inspecting),
}

// inspectingRules read the resource, compare it with the spec and choose what to do.
var inspectingRules = []rule{
	lookUpByKey,
	inherit,
	yieldToOwner,
	take(CheckBudget),
	resolveDoubt,
	yieldToOwner, // A search may have found what another object manages.
	readResource,
	explainAbsence,
	checkHealth,
	restIfUnchanged,
	decodeResource,
	refuseAdoption,
	compare,
	rereadBeforeAsking,
	observeOnly,
	storeStateOfCreation,
	recordExistence,
	respectLease,
	awaitRunningCreation,
	chooseChange,
}

// observingRules report how the resource differs, and change nothing.
var observingRules = []rule{storeOutputs, reportDrift, reportIncomplete, reportHealth, becomeReady}

// creatingRules say whether a resource that the read did not find may be created.
var creatingRules = []rule{
	askBeforeStartingOver,
	refuseIfUndoCameLate,
	askIfInherited,
	awaitHealthyTargets,
	awaitApproval,
	enter(Sending),
}

// updatingRules say whether a resource may be changed in place.
var updatingRules = []rule{slowDownSurvivor, awaitApproval, guardRevocation, awaitSharers, enter(Sending)}

// replacingRules delete a resource to create another: once, and only with permission for this very plan.
var replacingRules = []rule{
	requireReplacePermission,
	awaitApproval,
	awaitHealthyTargets,
	requireSuccessor,
	take(CheckObject),
	requireDefinition,
	take(CheckNamespace),
	take(CheckGuardrails),
	obeyGuardrails,
	obeyDeleteLimit,
	awaitSharers,
	announceReplacement,
	take(CheckLeader),
	deleteResource,
	awaitOperation,
	enter(Sending),
}

// sendingRules carry out a creation or an update that is permitted. Whatever a later pass
// needs in order to tell what became of it is stored first.
var sendingRules = []rule{
	take(PlanRequest),
	storeClaim,
	skipEmptyRequest,
	storeIntent,
	reserveState,
	checkContenders,
	take(CheckLeader),
	take(Apply),
	enter(Recording),
}

// recordingRules keep the state before they look at the error: a creation that fails halfway
// still returns the only record of what it made.
var recordingRules = []rule{
	skipLeaseOperation,
	awaitOperation,
	decodeResource,
	storeState,
	searchAfterRefusal,
	reportFailedChange,
	recordOperation,
	recordSuccess,
}

// awaitingRules look once at an operation that an earlier pass began. Until it has ended,
// nothing else is sent. The pass then goes on where that one left off.
var awaitingRules = []rule{
	take(CheckBudget),
	loadState,
	take(Resume),
	awaitOperation,
	releaseAfterOperation,
	createSuccessor,
	enter(Recording),
}

// verifyingRules read an updated resource back, to catch an update that will never end.
var verifyingRules = []rule{
	readBack,
	failIfGone,
	decodeResource,
	take(Plan),
	reportSurvivor,
	enter(Settling),
}

// settlingRules end a pass whose resource matches the spec. The object is Ready only if
// the resource also works, and was made whole.
var settlingRules = []rule{
	claimIfUnchanged,
	storeState,
	storeOutputs,
	reportRepair,
	checkHealth,
	reportIncomplete,
	reportHealth,
	becomeReady,
}

// resumingRules make Cluster.Predecessor the object's own, after an undo or in a hand-over.
// The status comes last: until it is stored, a crash has all this done again.
var resumingRules = []rule{restoreState, storeResumedClaim, announceResumption, func(*Facts) *Step { return rest(UntilRestart) }}

// policyRules say whether an object that is being deleted may take its resource with it.
// They go by the stored identity and resolve no reference, so objects can go in any order.
var policyRules = []rule{
	releaseIfFinished,
	take(CheckObject), // A policy that was set a moment ago must not be missed.
	keepIfDefinitionGone,
	keepIfClaimRefused,
	finishSentDeletion,
	saveIfUndone,
	dropSavedRecord,
	waitWhilePaused,
	keepIfUnmanaged,
	keepIfAbandoned,
	handOver,
	obeyGuardrails,
	awaitDependants,
	awaitUsers,
	enter(Locating),
}

// locatingRules find the identity to delete by. The spec is translated only if status holds
// none: after a takeover or a restore, or for a creation in doubt.
var locatingRules = []rule{
	take(CheckCredentials),
	openState,
	confirmIdentity,
	keepIfUnidentified,
	loadState,
	enter(Deleting),
}

// deletingRules delete the resource.
var deletingRules = []rule{
	resumeOperation,
	keepIfOwnedByAnother,
	awaitSharers,
	take(CheckBudget),
	resolveDoubt,
	keepIfOwnedByAnother, // A search may have found what another object manages.
	readBeforeDeleting,
	confirmAbsence,
	decodeResource,
	respectLease,
	awaitApproval,
	askIfNamespaceOutlived,
	obeyDeleteLimit,
	take(CheckNamespace), // A namespace that was paused a moment ago loses nothing.
	take(CheckGuardrails),
	obeyGuardrails,
	announceDeletion,
	take(CheckLeader),
	deleteResource,
	awaitOperation,
	releaseDeleted,
}

// releasingRules let the object go. The state Secret goes only after the last condition is
// stored, or a crash in between would leave an object that stops for its missing state.
var releasingRules = []rule{storeLastCondition, take(Release), func(*Facts) *Step { return rest(UntilAsked) }}

// orphanedRules deal with what a pass made for an object that is gone. The API server may
// remove an object whose finalizer lands while its deletion is under way.
var orphanedRules = []rule{
	reportIfUndeletable,
	take(CheckDefinition),
	take(CheckNamespace),
	take(CheckOwner),
	take(CheckGuardrails),
	take(CheckDeleteLimit),
	take(CheckLeader),
	deleteResource,
	reportOrphanDeleted,
}
