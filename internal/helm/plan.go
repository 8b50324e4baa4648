package helm

import (
	"context"
	"fmt"
	"strings"
	"time"

	"helm.sh/helm/v3/pkg/release"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// untested is the description of a revision until its tests have run, so that one
// whose tests a crash cut short is not taken to have passed.
const untested = "Awaiting tests"

// A work is the Private of a Plan.
type work struct {
	spec
	id   engine.Identity
	live engine.State
	want engine.Config
	// provider is its plan, which installs or upgrades unless its Action is None.
	provider engine.Plan
	// abandoned is the revision that was left pending, or 0.
	abandoned int
	// manifest is what to set the chart's objects back to, if that is all to do.
	manifest string
}

func (e *releases) Plan(ctx context.Context, id engine.Identity, live engine.State, want engine.Config) (engine.Plan, error) {
	w := &work{id: id, live: live, want: forProvider(want)}
	var installed spec
	var err error
	if !live.IsZero() {
		values, err := e.Values(ctx, live)
		if err == nil {
			installed, err = specOf(values)
		}
		if err != nil {
			return engine.Plan{}, err
		}
	}
	if w.spec, err = specOf(engine.Object{"name": installed.Name, "namespace": installed.Namespace}, want.Values); err != nil {
		return engine.Plan{}, err
	}
	if w.abandoned, err = abandoned(installed, w.timeout(), time.Now()); err != nil {
		return engine.Plan{}, err
	}
	var basis []string
	if w.Version != "" && (w.AutoUpgrade || !isExact(w.Version)) {
		version, err := chooseVersion(w.spec, installed, func() ([]string, error) { return listVersions(ctx, w.spec) })
		if err != nil {
			return engine.Plan{}, err
		}
		if w.want.Values["version"] = version; w.AutoUpgrade {
			basis = append(basis, version)
		}
	} else if w.Version != "" && sameVersion(w.Version, installed.Version) {
		w.want.Values["version"] = installed.Version // The provider would upgrade at each check.
	}
	if w.Test.Enable {
		w.want.Values["description"], w.want.Prior["description"] = untested, untested
	}
	if w.provider, err = e.Engine.Plan(ctx, id, live, w.want); err != nil {
		return engine.Plan{}, err
	}
	plan := engine.Plan{Action: w.provider.Action, Changes: w.provider.Changes, Created: w.provider.Created, Private: w}
	plan.Upgrade = w.AutoUpgrade && len(plan.Changes) == 1 && plan.Changes[0].Path[0] == "version"
	if plan.Action == engine.None {
		if plan.Changes, err = e.planBeyondProvider(ctx, w, installed, want); err != nil {
			return engine.Plan{}, err
		}
		if len(plan.Changes) > 0 {
			plan.Action = engine.Update
		}
	}
	if w.RepairDrift {
		basis = append(basis, fmt.Sprint(w.manifest != "", plan.Changes))
	}
	plan.Basis = strings.Join(basis, " ")
	return plan, nil
}

// abandoned returns the revision of an operation that has been pending for longer
// than it may take. One that may still be running is an error: Helm has no other lock.
func abandoned(installed spec, timeout time.Duration, now time.Time) (revision int, err error) {
	if !release.Status(installed.Status).IsPending() {
		return 0, nil
	}
	began := time.Unix(installed.Metadata.LastDeployed, 0).UTC()
	if end := began.Add(timeout); now.Before(end) {
		return 0, fmt.Errorf("revision %d has been %s since %s; if that operation has not ended by %s, "+
			"when spec.timeout has passed, Pontoon marks it failed and upgrades",
			installed.Metadata.Revision, installed.Status, began.Format(time.RFC3339), end.Format(time.RFC3339))
	}
	return installed.Metadata.Revision, nil
}

// planBeyondProvider finds what is wrong with a release whose chart and values are right.
func (e *releases) planBeyondProvider(ctx context.Context, w *work, installed spec, want engine.Config) ([]engine.Change, error) {
	if w.abandoned > 0 || installed.Status == release.StatusFailed.String() {
		return e.forceUpgrade(ctx, w, engine.Change{Path: []string{"status"}, From: installed.Status, To: "deployed"})
	}
	if !w.Test.Enable && !w.RepairDrift {
		return nil, nil
	}
	c, err := e.connect(ctx, w.spec)
	if err != nil {
		return nil, err
	}
	last, err := c.last()
	if err != nil {
		return nil, err
	}
	if w.Test.Enable && last.Info.Description == untested {
		return e.forceUpgrade(ctx, w, engine.Change{Path: []string{"test", "enable"}, From: "not passed", To: "passed"})
	}
	if !w.RepairDrift {
		return nil, nil
	}
	drifted, err := c.setBack(last.Manifest, true)
	if err != nil || len(drifted) == 0 {
		return nil, err
	}
	change := engine.Change{Path: []string{"repair_drift"}, From: strings.Join(drifted, ", "), To: "as in the chart"}
	// Whoever may edit Helm's Secret could have put anything in the manifest.
	if want.Recorded == nil || !want.Recorded(receipt(last)) {
		change.To = "as in the chart, by an upgrade"
		return e.forceUpgrade(ctx, w, change)
	}
	w.manifest = last.Manifest
	return []engine.Change{change}, nil
}

// forceUpgrade has the provider upgrade, by showing it another description.
func (e *releases) forceUpgrade(ctx context.Context, w *work, why engine.Change) (_ []engine.Change, err error) {
	if w.want.Prior["description"] = "-"; !w.Test.Enable {
		w.want.Values["description"] = "Upgrade complete" // It takes an empty one for no change.
	}
	w.provider, err = e.Engine.Plan(ctx, w.id, w.live, w.want)
	return []engine.Change{why}, err
}
