package providers

import (
	"context"
	"encoding/json"
	"log"
	"math/big"
	"os"
	"path/filepath"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

const notesProgram = "terraform-provider-notes_v1.0.0"

// notes is a framework provider whose one type has every shape of attribute that
// the real providers here lack. It writes each note, as it was sent, to a file.
type notes struct{ dir string }

func serveNotes() {
	err := providerserver.Serve(context.Background(), func() provider.Provider { return &notes{} }, providerserver.ServeOpts{Address: "example.com/acme/notes"})
	if err != nil {
		log.Fatal(err)
	}
}

func (*notes) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "notes"
}

func (*notes) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]providerschema.Attribute{"dir": providerschema.StringAttribute{Required: true}}
}

func (n *notes) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	resp.Diagnostics = req.Config.GetAttribute(ctx, path.Root("dir"), &n.dir)
}

func (*notes) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (n *notes) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return note{n} }}
}

type note struct{ *notes }

func (note) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "notes_note"
}

func (note) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	person := map[string]schema.Attribute{
		"name":  schema.StringAttribute{Required: true},
		"votes": schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(1)},
	}
	people := schema.NestedAttributeObject{Attributes: person}
	resp.Schema.Attributes = map[string]schema.Attribute{
		"title":   schema.StringAttribute{Required: true},
		"author":  schema.SingleNestedAttribute{Optional: true, Attributes: person},
		"editors": schema.ListNestedAttribute{Optional: true, NestedObject: people},
		"readers": schema.SetNestedAttribute{Optional: true, NestedObject: people},
		"owners":  schema.MapNestedAttribute{Optional: true, NestedObject: people},
		"body":    schema.DynamicAttribute{Optional: true},
		"echo":    schema.DynamicAttribute{Computed: true},
		"pin":     schema.StringAttribute{Optional: true, WriteOnly: true},
	}
}

func (n note) file(ctx context.Context, state tfsdk.State) string {
	var title string
	state.GetAttribute(ctx, path.Root("title"), &title)
	return filepath.Join(n.dir, title)
}

// write stores the plan, with the write-only value that only the configuration has.
func (n note) write(ctx context.Context, config tfsdk.Config, plan tfsdk.Plan, state *tfsdk.State) error {
	var body types.Dynamic
	var pin types.String
	plan.GetAttribute(ctx, path.Root("body"), &body)
	config.GetAttribute(ctx, path.Root("pin"), &pin)
	state.Raw = plan.Raw
	state.SetAttribute(ctx, path.Root("echo"), body)
	stored := plain(state.Raw).(map[string]any)
	stored["pin"] = pin.ValueStringPointer()
	text, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	return os.WriteFile(n.file(ctx, *state), text, 0o600)
}

func (n note) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	if err := n.write(ctx, req.Config, req.Plan, &resp.State); err != nil {
		resp.Diagnostics.AddError("create", err.Error())
	}
}

func (n note) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if err := n.write(ctx, req.Config, req.Plan, &resp.State); err != nil {
		resp.Diagnostics.AddError("update", err.Error())
	}
}

func (n note) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	if _, err := os.Stat(n.file(ctx, req.State)); os.IsNotExist(err) {
		resp.State.RemoveResource(ctx)
	}
}

func (n note) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	if err := os.Remove(n.file(ctx, req.State)); err != nil {
		resp.Diagnostics.AddError("delete", err.Error())
	}
}

// plain gives a value in the types that encoding/json takes.
func plain(v tftypes.Value) any {
	var (
		object map[string]tftypes.Value
		list   []tftypes.Value
		text   string
		flag   bool
		number = new(big.Float)
	)
	switch {
	case v.IsNull():
	case v.As(&object) == nil:
		members := map[string]any{}
		for name, member := range object {
			members[name] = plain(member)
		}
		return members
	case v.As(&list) == nil:
		elements := []any{}
		for _, element := range list {
			elements = append(elements, plain(element))
		}
		return elements
	case v.As(&text) == nil:
		return text
	case v.As(&flag) == nil:
		return flag
	case v.As(number) == nil:
		return json.Number(number.Text('f', -1))
	}
	return nil
}
