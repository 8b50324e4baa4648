package lifecycle

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/api"
	"github.com/pontoon-dev/pontoon/internal/kind"
	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// Recall gives the status that a pass starts from. record may be nil, and inStatus says where
// it was found. One that the API server has yet to take is newer than either.
func Recall(record *api.Record, inStatus bool, memory *Memory) Status {
	if unsaved := memory.Unfinished.Unsaved; unsaved != nil {
		return Status{Record: *unsaved, Trusted: true}
	}
	if record == nil {
		return Status{}
	}
	s := Status{Record: *record, Trusted: inStatus}
	if record.Creating != nil && record.Applying == nil {
		// An annotation holds only this much of the intent.
		s.Record.Applying = &api.Attempt{Action: engine.Create}
	}
	return s
}

// KindPass is what the lifecycle adds to a translation.
func (f *Facts) KindPass() kind.Pass {
	return kind.Pass{Memory: f.Spec.Sent, Restored: f.Spec.Restored, Digest: f.Digests.Named, Stamp: isApplying(f, engine.Create)}
}

// keepRecorded gives a resource's fields, but with the recorded ones as s has them.
func keepRecorded(s Status, fields map[string]any) map[string]any {
	all := map[string]any{}
	maps.Copy(all, fields)
	for _, name := range s.Recorded {
		if old, ok := s.Fields[name]; ok {
			all[name] = old
		}
	}
	return all
}

// remembering notes what has been sent, so that it is not sent again.
func remembering(f *Facts, s Status) Status {
	s.Record.Memory = new(f.Spec.Desired.Memory(memoryPass(f)))
	if recorder, ok := f.Spec.Desired.(kind.Recorder); ok {
		s.Fields = keepRecorded(Status{}, s.Fields)
		maps.DeleteFunc(s.Fields, func(name string, _ any) bool { return slices.Contains(s.Recorded, name) })
		maps.Copy(s.Fields, recorder.Recorded())
	}
	return s
}

// anticipating remembers a change that may or may not arrive. If its edit is then reverted,
// the labels and grants that it adds are still ours to remove, and the unreadable values
// that it changes are sent again.
func anticipating(f *Facts) Status {
	s := f.Status
	memory, next := *s.Record.Memory, f.Spec.Desired.Memory(f.KindPass())
	memory.Labels, memory.Sent = union(memory.Labels, next.Labels), maps.Clone(memory.Sent)
	maps.DeleteFunc(memory.Sent, func(path, digest string) bool {
		// A digest made under a lost key says nothing of a change.
		key, _, _ := strings.Cut(digest, ":")
		return next.Sent[path] != digest && strings.HasPrefix(next.Sent[path], key+":")
	})
	s.Record.Memory = &memory

	recorder, ok := f.Spec.Desired.(kind.Recorder)
	if !ok {
		return s
	}
	s.Fields = keepRecorded(Status{}, s.Fields)
	for name, value := range recorder.Recorded() {
		owned, _ := s.Fields[name].([]any)
		added, _ := value.([]any)
		for _, item := range added {
			if !slices.ContainsFunc(owned, func(old any) bool { return reflect.DeepEqual(old, item) }) {
				owned = append(slices.Clip(owned), item)
				s.Fields[name] = owned
			}
		}
	}
	return s
}
