package wire

import (
	"context"
	"fmt"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/pontoon-dev/pontoon/pkg/engine/terraform/internal/shape"
)

// Linked calls a provider in this process. Panics pass through it.
type Linked struct{ Server tfprotov5.ProviderServer }

// Call implements Caller.
func (l Linked) Call(ctx context.Context, req *Request) (Response, error) {
	config := &tfprotov5.DynamicValue{MsgPack: req.Config}
	switch req.Method {
	case ValidateProvider:
		r, err := l.Server.PrepareProviderConfig(ctx, &tfprotov5.PrepareProviderConfigRequest{Config: config})
		return answer(err, func() Response { return response(r.Diagnostics, nil, nil, nil) })
	case Configure:
		r, err := l.Server.ConfigureProvider(ctx, &tfprotov5.ConfigureProviderRequest{TerraformVersion: terraformVersion, Config: config})
		return answer(err, func() Response { return response(r.Diagnostics, nil, nil, nil) })
	case Validate:
		r, err := l.Server.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{
			TypeName: req.Type, Config: config,
			ClientCapabilities: &tfprotov5.ValidateResourceTypeConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
		})
		return answer(err, func() Response { return response(r.Diagnostics, nil, nil, nil) })
	case Upgrade:
		r, err := l.Server.UpgradeResourceState(ctx, &tfprotov5.UpgradeResourceStateRequest{
			TypeName: req.Type, Version: req.Version, RawState: &tfprotov5.RawState{JSON: req.State},
		})
		return answer(err, func() Response { return response(r.Diagnostics, r.UpgradedState, nil, nil) })
	case ReadData:
		r, err := l.Server.ReadDataSource(ctx, &tfprotov5.ReadDataSourceRequest{TypeName: req.Type, Config: config})
		return answer(err, func() Response { return response(r.Diagnostics, r.State, nil, nil) })
	case Read:
		r, err := l.Server.ReadResource(ctx, &tfprotov5.ReadResourceRequest{
			TypeName: req.Type, CurrentState: &tfprotov5.DynamicValue{MsgPack: req.State}, Private: req.Private,
		})
		return answer(err, func() Response { return response(r.Diagnostics, r.NewState, r.Private, r.NewIdentity) })
	case Import:
		return l.importState(ctx, req)
	}
	return l.change(ctx, req)
}

func (l Linked) importState(ctx context.Context, req *Request) (Response, error) {
	r, err := l.Server.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: req.Type, ID: req.ID})
	return answer(err, func() Response {
		for _, imported := range r.ImportedResources {
			if imported.TypeName == req.Type {
				return response(r.Diagnostics, imported.State, imported.Private, nil)
			}
		}
		return response(r.Diagnostics, nil, nil, nil)
	})
}

func (l Linked) change(ctx context.Context, req *Request) (Response, error) {
	prior, next, config := &tfprotov5.DynamicValue{MsgPack: req.State}, &tfprotov5.DynamicValue{MsgPack: req.Next}, &tfprotov5.DynamicValue{MsgPack: req.Config}
	var identity *tfprotov5.ResourceIdentityData
	if len(req.Identity) > 0 {
		identity = &tfprotov5.ResourceIdentityData{IdentityData: &tfprotov5.DynamicValue{MsgPack: req.Identity}}
	}
	if req.Method == Apply {
		r, err := l.Server.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{
			TypeName: req.Type, PriorState: prior, PlannedState: next, Config: config, PlannedPrivate: req.Private, PlannedIdentity: identity,
		})
		return answer(err, func() Response { return response(r.Diagnostics, r.NewState, r.Private, r.NewIdentity) })
	}
	r, err := l.Server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{
		TypeName: req.Type, PriorState: prior, ProposedNewState: next, Config: config, PriorPrivate: req.Private, PriorIdentity: identity,
	})
	return answer(err, func() Response {
		resp := response(r.Diagnostics, r.PlannedState, r.PlannedPrivate, r.PlannedIdentity)
		resp.Legacy = r.UnsafeToUseLegacyTypeSystem //nolint:staticcheck // Only providers are told not to use it.
		for _, path := range r.RequiresReplace {
			resp.Replace = append(resp.Replace, pathSteps(path))
		}
		return resp
	})
}

// answer makes a diagnostic of a server's error, which may quote secrets as one does.
func answer(err error, build func() Response) (Response, error) {
	if err != nil {
		return Response{Errors: []Diagnostic{{Summary: "internal error", Detail: err.Error()}}}, nil
	}
	return build(), nil
}

func response(diagnostics []*tfprotov5.Diagnostic, state *tfprotov5.DynamicValue, private []byte, identity *tfprotov5.ResourceIdentityData) Response {
	resp := Response{Private: private}
	if state != nil {
		resp.State = state.MsgPack
	}
	if identity != nil && identity.IdentityData != nil {
		resp.Identity = identity.IdentityData.MsgPack
	}
	for _, d := range diagnostics {
		if d != nil && d.Severity == tfprotov5.DiagnosticSeverityError {
			resp.Errors = append(resp.Errors, Diagnostic{d.Summary, d.Detail, pathSteps(d.Attribute)})
		}
	}
	return resp
}

func pathSteps(path *tftypes.AttributePath) []string {
	var steps []string
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			steps = append(steps, string(step))
		case tftypes.ElementKeyString:
			steps = append(steps, string(step))
		case tftypes.ElementKeyInt:
			steps = append(steps, strconv.FormatInt(int64(step), 10))
		default: // The protocol cannot name an element of a set.
			return steps
		}
	}
	return steps
}

// Catalog returns the provider's schemas.
func (l Linked) Catalog(ctx context.Context) (*Catalog, error) {
	r, err := l.Server.GetProviderSchema(ctx, &tfprotov5.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	for _, d := range response(r.Diagnostics, nil, nil, nil).Errors {
		return nil, fmt.Errorf("%s: %s", d.Summary, d.Detail)
	}
	c := &Catalog{Resources: loaders(r.ResourceSchemas), DataSources: loaders(r.DataSourceSchemas)}
	if r.ServerCapabilities != nil {
		c.PlanDestroy, c.SchemaOptional = r.ServerCapabilities.PlanDestroy, r.ServerCapabilities.GetProviderSchemaOptional
	}
	c.Provider, err = linkedSchema(r.Provider)
	return c, err
}

func loaders(schemas map[string]*tfprotov5.Schema) map[string]func() (Schema, error) {
	out := make(map[string]func() (Schema, error), len(schemas))
	for name, s := range schemas {
		out[name] = func() (Schema, error) { return linkedSchema(s) }
	}
	return out
}

func linkedSchema(s *tfprotov5.Schema) (Schema, error) {
	if s == nil || s.Block == nil {
		return Schema{Node: shape.Object(map[string]*shape.Node{})}, nil
	}
	n, err := linkedBlock(s.Block)
	return Schema{n, s.Version}, err
}

func linkedBlock(b *tfprotov5.SchemaBlock) (*shape.Node, error) {
	attrs := map[string]*shape.Node{}
	for _, a := range b.Attributes {
		encoded, err := a.Type.MarshalJSON() //nolint:staticcheck // It is the form that the protocol itself carries.
		if err != nil {
			return nil, fmt.Errorf("attribute %s: %w", a.Name, err)
		}
		t, err := readType(encoded)
		if err != nil {
			return nil, fmt.Errorf("attribute %s: %w", a.Name, err)
		}
		attrs[a.Name] = shape.Attribute(t, shape.Flags{
			Required: a.Required, Optional: a.Optional, Computed: a.Computed,
			Sensitive: a.Sensitive, Deprecated: a.Deprecated, WriteOnly: a.WriteOnly,
		})
		attrs[a.Name].Description = a.Description
	}
	for _, nested := range b.BlockTypes {
		n, err := linkedBlock(nested.Block)
		if err != nil {
			return nil, fmt.Errorf("block %s: %w", nested.TypeName, err)
		}
		attrs[nested.TypeName] = shape.Block(n, shape.Nesting(nested.Nesting), nested.MinItems, nested.MaxItems)
	}
	n := shape.Object(attrs)
	n.Description, n.Deprecated = b.Description, b.Deprecated
	return n, nil
}
