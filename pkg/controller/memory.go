package controller

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/kind"
)

// remember notes what has been sent, so that it is not sent again.
func (p *pass) remember() {
	p.record.Memory = new(p.subject.Desired.Memory(p.subject.Pass))
	p.subject.Pass.Memory = p.record.Memory
	if recorder, ok := p.subject.Desired.(kind.Recorder); ok {
		fields := map[string]any{}
		maps.Copy(fields, p.fields)
		for _, name := range kind.RecordedFields(p.kind) {
			delete(fields, name)
		}
		maps.Copy(fields, recorder.Recorded())
		p.fields = fields
	}
}

// anticipate remembers a change that may or may not arrive. If its edit is then
// reverted, the labels and grants that it adds are still ours to remove, and the
// unreadable values that it changes are sent again.
func (p *pass) anticipate() {
	memory, next := *p.record.Memory, p.subject.Desired.Memory(p.subject.Pass)
	memory.Labels = slices.Compact(slices.Sorted(slices.Values(slices.Concat(memory.Labels, next.Labels))))
	memory.Sent = maps.Clone(memory.Sent)
	maps.DeleteFunc(memory.Sent, func(path, digest string) bool {
		// A digest made under a lost key says nothing of a change.
		key, _, _ := strings.Cut(digest, ":")
		return next.Sent[path] != digest && strings.HasPrefix(next.Sent[path], key+":")
	})
	p.record.Memory = &memory

	recorder, ok := p.subject.Desired.(kind.Recorder)
	if !ok {
		return
	}
	for name, value := range recorder.Recorded() {
		owned, _ := p.fields[name].([]any)
		added, _ := value.([]any)
		for _, item := range added {
			if !slices.ContainsFunc(owned, func(old any) bool { return fmt.Sprint(old) == fmt.Sprint(item) }) {
				owned = append(slices.Clip(owned), item)
				p.fields = with[any](p.fields, name, owned)
			}
		}
	}
}
