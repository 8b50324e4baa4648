package controller

import (
	"time"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// logWrite gives a write to the cloud its line in the log, which holds no field's value.
// action is the call's own, as a replacement takes two.
func (c *calls) logWrite(action engine.Action, took time.Duration, err error) {
	f := &c.of.facts
	write := f.Write()
	line := []any{
		"object", c.of.key.String(), "resource", f.Spec.Identity.Ref, "action", action, "cause", write.Cause,
		"generation", f.Object.Generation, "seconds", took.Round(time.Millisecond).Seconds(),
	}
	if len(write.Fields) > 0 {
		paths := make([]string, len(write.Fields))
		for i, field := range write.Fields {
			paths[i] = field.Path
		}
		line = append(line, "fields", paths)
	}
	if write.Author != "" {
		line = append(line, "author", write.Author)
	}
	if err != nil {
		line = append(line, "error", c.of.session.Redact(f, err.Error()))
	}
	c.of.log.Info("Cloud write", line...)
}
