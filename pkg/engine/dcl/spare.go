package dcl

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"

	"github.com/pontoon-dev/pontoon/pkg/engine"
)

// DCL calls some fields alternatives that the API takes together, such as a recipe's
// installSteps and updateSteps. It creates a resource with both, and then drops one from
// every update. So a top-level field that holds such a pair is sent back as it was read.

// refuseEditedRivals refuses an edit of such a field, in which DCL may see no difference.
func (w *work) refuseEditedRivals() error {
	for _, name := range slices.Sorted(maps.Keys(w.declared)) {
		if err := rivals(w.root.Properties[name], name, w.declared[name]); err != nil && w.edits.touch(name) {
			return err
		}
	}
	return nil
}

// spareRivals notes those fields. It refuses an update that must change one, or cannot spare it.
func (w *work) spareRivals(c *call, changes []engine.Change) error {
	for _, name := range slices.Sorted(maps.Keys(w.declared)) {
		fault := rivals(w.root.Properties[name], name, w.declared[name])
		if fault == nil {
			continue
		}
		if c.lastRead(name) == nil || slices.ContainsFunc(changes, func(c engine.Change) bool { return c.Path[0] == name }) {
			return fault
		}
		w.spared = append(w.spared, name)
	}
	return nil
}

// lastRead gives a top-level field of the resource, as the cloud has spelt it since the last write.
func (c *call) lastRead(name string) json.RawMessage {
	for _, address := range slices.Sorted(maps.Keys(c.replies)) {
		var fields map[string]json.RawMessage
		if json.Unmarshal(c.replies[address].body, &fields) == nil && fields[name] != nil {
			return fields[name]
		}
	}
	return nil
}

// withSpared returns the request with the spared fields as they were read.
func (c *call) withSpared(req *http.Request) (*http.Request, error) {
	if len(c.spared) == 0 || req.Body == nil {
		return req, nil
	}
	body, err := io.ReadAll(req.Body)
	var fields map[string]json.RawMessage
	if err == nil && json.Unmarshal(body, &fields) == nil {
		for _, name := range c.spared {
			if fields[name] == nil {
				continue
			} else if fields[name] = c.lastRead(name); fields[name] == nil {
				return nil, errBlocked
			}
		}
		body, err = json.Marshal(fields)
	}
	return withBody(req, body), err
}

func withBody(req *http.Request, body []byte) *http.Request {
	req = req.Clone(req.Context())
	req.Body, req.ContentLength, req.GetBody = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	return req
}
