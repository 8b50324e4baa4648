package terraform

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/pontoon-dev/pontoon/pkg/engine"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/pool"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/shape"
	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/wire"
)

// A resource is the engine of one resource type under one credential set.
type resource struct {
	backend  *Backend
	typeName string
	creds    engine.Credentials
	tenant   pool.Tenant
}

func newResource(b *Backend, typeName string, creds engine.Credentials) *resource {
	start := func(ctx context.Context) (pool.Instance, error) { return b.start(ctx, creds) }
	return &resource{b, typeName, creds, pool.Tenant{Name: creds.Name, Revision: creds.Revision, Start: start}}
}

func (r *resource) schema(ctx context.Context) (*wire.Schema, error) {
	return r.backend.resourceSchema(ctx, r.typeName)
}

// send makes a call and leaves the provider's complaints in the response.
func (r *resource) send(ctx context.Context, id engine.Identity, req *wire.Request) (wire.Response, error) {
	if req.Type == "" {
		req.Type = r.typeName
	}
	if err := r.checkScope(ctx, id); err != nil {
		return wire.Response{}, engine.Mark(err, wire.ErrNotSent)
	}
	subject := id.ID()
	if subject == "" { // Only its content tells one unnamed resource from another.
		subject = strconv.Itoa(int(crc32.Update(crc32.ChecksumIEEE(req.Config), crc32.IEEETable, req.State)))
	}
	return r.backend.pool.Call(ctx, &r.tenant, subject, req)
}

// call is send with the provider's complaints as a *complaint.
func (r *resource) call(ctx context.Context, id engine.Identity, req *wire.Request) (wire.Response, error) {
	resp, err := r.send(ctx, id, req)
	if err == nil && len(resp.Errors) > 0 {
		err = r.complain(ctx, id, resp.Errors, req.State, req.Next, req.Config, resp.State)
	}
	return resp, err
}

// complain makes an error of diagnostics, free of the secrets in the settings
// and in the given packed values.
func (r *resource) complain(ctx context.Context, id engine.Identity, diagnostics []wire.Diagnostic, packed ...[]byte) error {
	s, err := r.schema(ctx)
	if err != nil {
		return err
	}
	secrets := r.backend.secrets(r.creds)
	names := slices.AppendSeq(strings.Split(id.Ref+"/"+id.Import, "/"), maps.Values(id.Values))
	for _, b := range packed {
		if v, err := s.Unpack(b); err == nil {
			values := s.Values(v)
			secrets, names = append(secrets, s.Secrets(values)...), append(names, shape.Strings(values)...)
		}
	}
	return newComplaint(diagnostics, secrets, names...)
}

// Read makes one call when last is known, and decodes nothing unless the answer differs.
func (r *resource) Read(ctx context.Context, id engine.Identity, last engine.State) (engine.State, error) {
	if last.IsZero() {
		var err error
		if last, err = r.locate(ctx, id); err != nil {
			return engine.State{}, err
		}
	}
	// The provider's identity is withheld. Every read gives it anew, and the SDKs
	// fail a read whose identity is spelt otherwise than the one before.
	private, _ := splitPrivate(last.Private)
	resp, err := r.call(ctx, id, &wire.Request{Method: wire.Read, State: last.Data, Private: private})
	switch {
	case err != nil:
		return engine.State{}, err
	case isNull(resp.State):
		return engine.State{}, engine.ErrAbsent
	case bytes.Equal(resp.State, last.Data):
		return engine.State{Data: last.Data, Private: joinPrivate(resp)}, nil
	}
	return r.state(ctx, resp)
}

// locate returns the state from which to read a resource known only by id.
func (r *resource) locate(ctx context.Context, id engine.Identity) (engine.State, error) {
	s, err := r.schema(ctx)
	if err != nil {
		return engine.State{}, err
	}
	if id.ID() == "" {
		return engine.State{}, fmt.Errorf("this %s has neither an ID nor a state to be found by", r.typeName)
	}
	var resp wire.Response
	v := s.Fill(s.Blank(), map[string]string{"id": id.ID()})
	if !id.SkipImport {
		resp, err = r.importInScope(ctx, id)
		if reportsAbsence(err) {
			return engine.State{}, engine.Mark(err, engine.ErrAbsent)
		}
		if err == nil && isNull(resp.State) {
			err = errors.New("the provider's importer returned nothing")
		}
		if err == nil {
			v, err = s.Unpack(resp.State)
		}
		if err != nil {
			return engine.State{}, fmt.Errorf("import %q: %w", id.ID(), err)
		}
	}
	data, err := s.Pack(cty.UnknownAsNull(s.Fill(r.unplaced(v, id), id.Values)))
	return engine.State{Data: data, Private: joinPrivate(resp)}, err
}

// importState gives the importer the ID or, if id says so, the values of the type's identity schema.
func (r *resource) importState(ctx context.Context, id engine.Identity) (wire.Response, error) {
	if !id.ByValues {
		return r.importByID(ctx, id)
	}
	s, err := r.backend.load(r.backend.loaded.Load().Identities, "identity schema for", r.typeName)
	if err != nil {
		return wire.Response{}, err
	}
	identity, err := s.Pack(s.Fill(s.Blank(), id.Values))
	if err != nil {
		return wire.Response{}, err
	}
	return r.call(ctx, id, &wire.Request{Method: wire.Import, Identity: identity})
}

// importByID allows for an importer that takes a name although the type's id is an ARN. No
// schema says so, so the name is tried second, and counts only if it leads to that same id.
func (r *resource) importByID(ctx context.Context, id engine.Identity) (wire.Response, error) {
	whole := id.ID()
	resp, err := r.call(ctx, id, &wire.Request{Method: wire.Import, ID: whole})
	if err == nil || id.Values["id"] != whole || !strings.HasPrefix(whole, "arn:") {
		return resp, err
	}
	named, refusal := r.call(ctx, id, &wire.Request{Method: wire.Import, ID: whole[strings.LastIndexAny(whole, "/:")+1:]})
	if refusal == nil {
		if values, _ := r.Values(ctx, engine.State{Data: named.State}); values["id"] == whole {
			return named, nil
		}
	}
	return resp, err
}

// state packs the answer anew, because providers write maps and sets in any order.
func (r *resource) state(ctx context.Context, resp wire.Response) (engine.State, error) {
	if isNull(resp.State) {
		return engine.State{}, nil
	}
	raw := engine.State{Data: resp.State, Private: joinPrivate(resp)}
	s, v, err := r.open(ctx, raw)
	if err != nil {
		return raw, err
	}
	if !v.IsWhollyKnown() { // An apply that failed halfway.
		v = cty.UnknownAsNull(v)
	}
	data, err := s.Pack(v)
	if err != nil {
		return raw, err
	}
	return engine.State{Data: bytes.Clone(data), Private: raw.Private}, nil // Without the encoder's spare capacity.
}

func (r *resource) open(ctx context.Context, state engine.State) (*wire.Schema, cty.Value, error) {
	s, err := r.schema(ctx)
	if err != nil {
		return nil, cty.NilVal, err
	}
	v, err := s.Unpack(state.Data)
	if err != nil {
		return nil, cty.NilVal, fmt.Errorf("decode the state of a %s: %w", r.typeName, err)
	}
	return s, v, nil
}

// Values leaves out the attributes that are null.
func (r *resource) Values(ctx context.Context, state engine.State) (engine.Object, error) {
	s, v, err := r.open(ctx, state)
	if err != nil {
		return nil, err
	}
	return s.Values(v), nil
}

// packedNull is null in msgpack, whatever the type.
const packedNull = "\xc0"

func isNull(packed []byte) bool { return len(packed) == 0 || string(packed) == packedNull }

// joinPrivate makes a State's Private of the provider's private data and its
// identity for the resource. Only the former is ever stored.
func joinPrivate(resp wire.Response) []byte {
	if len(resp.Private)+len(resp.Identity) == 0 {
		return nil
	}
	joined := make([]byte, 0, 2+len(resp.Private)+len(resp.Identity))
	joined = binary.AppendUvarint(joined, uint64(len(resp.Private)))
	return append(append(joined, resp.Private...), resp.Identity...)
}

func splitPrivate(joined []byte) (private, identity []byte) {
	size, n := binary.Uvarint(joined)
	if n <= 0 || size > uint64(len(joined)-n) {
		return nil, nil
	}
	return joined[n:][:size], joined[n:][size:]
}
