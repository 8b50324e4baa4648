// Package testprovider is an SDK v2 provider for tests. It has the habits of
// real providers, and faults that those cannot be made to show on demand. Its
// resources are JSON files in a folder.
package testprovider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type store struct{ dir, token string }

// New returns the provider. Its one resource type is test_thing.
func New() *schema.Provider {
	return &schema.Provider{
		Schema: map[string]*schema.Schema{
			"dir":     {Type: schema.TypeString, Required: true},
			"token":   {Type: schema.TypeString, Optional: true},
			"retries": {Type: schema.TypeInt, Optional: true},
		},
		ResourcesMap: map[string]*schema.Resource{"test_thing": thing()},
		ConfigureContextFunc: func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
			s := store{d.Get("dir").(string), d.Get("token").(string)}
			if strings.HasPrefix(s.token, "bad") {
				return nil, diag.Errorf("Error 404: no account has the token %q", s.token)
			}
			return s, nil
		},
	}
}

func thing() *schema.Resource {
	text := func(s schema.Schema) *schema.Schema { s.Type = schema.TypeString; return &s }
	rule := &schema.Resource{Schema: map[string]*schema.Schema{
		"port":   {Type: schema.TypeInt, Required: true},
		"note":   text(schema.Schema{Optional: true}),
		"handle": text(schema.Schema{Computed: true}),
	}}
	r := &schema.Resource{
		SchemaVersion: 1,
		Schema: map[string]*schema.Schema{
			"name":           text(schema.Schema{Required: true, ForceNew: true}),
			"colour":         text(schema.Schema{Optional: true, Default: "grey", ValidateFunc: lowerCase}),
			"password":       text(schema.Schema{Optional: true, Sensitive: true}),
			"key_wo":         text(schema.Schema{Optional: true, WriteOnly: true}),
			"key_wo_version": {Type: schema.TypeInt, Optional: true},
			"rule":           {Type: schema.TypeSet, Optional: true, Elem: rule},
			// These two live only in the provider, so an import leaves them null.
			"mode":      text(schema.Schema{Optional: true, Default: "plain", ForceNew: true}),
			"protected": {Type: schema.TypeBool, Optional: true, Default: true},
			// These tell which process answered.
			"pid":   {Type: schema.TypeInt, Computed: true},
			"token": text(schema.Schema{Computed: true}),
			"env":   {Type: schema.TypeList, Computed: true, Elem: text(schema.Schema{})},
		},
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		CreateContext: write, UpdateContext: write, ReadContext: read, DeleteContext: remove,
	}
	r.StateUpgraders = []schema.StateUpgrader{{Type: r.CoreConfigSchema().ImpliedType(), Upgrade: respell}}
	return r
}

func lowerCase(value any, key string) (warnings []string, faults []error) {
	if text := value.(string); text != strings.ToLower(text) {
		faults = append(faults, fmt.Errorf("expected %s in lower case, got %s", key, text))
	}
	return nil, faults
}

func respell(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	state["colour"] = state["color"]
	delete(state, "color")
	return state, nil
}

// misbehave obeys the file NAME.VERB: "panic", "hang" or "retry" until the file goes,
// "timeouts" to fail with its limits, or the text of an error, in which PASSWORD
// and TOKEN stand for those secrets. A hanging call leaves NAME.VERB.entered.
func (s store) misbehave(d *schema.ResourceData, name, verb string) error {
	path := filepath.Join(s.dir, name+"."+verb)
	for {
		order, _ := os.ReadFile(path)
		switch string(order) {
		case "":
			return nil
		case "panic":
			panic("cannot digest " + d.Get("password").(string))
		case "hang":
			if err := os.WriteFile(path+".entered", nil, 0o600); err != nil {
				return err
			}
			time.Sleep(10 * time.Millisecond)
		case "retry":
			log.Print("[DEBUG] Dismissed an error as retryable. Retryable error code 503 - googleapi: Error 503")
			time.Sleep(10 * time.Millisecond)
		case "timeouts":
			return fmt.Errorf("limits %v and %v", d.Timeout(schema.TimeoutCreate), d.Timeout(schema.TimeoutDelete))
		default:
			return errors.New(strings.NewReplacer("PASSWORD", fmt.Sprintf("%q", d.Get("password")), "TOKEN", s.token).Replace(string(order)))
		}
	}
}

// A Thing is a resource as it is stored.
type Thing struct {
	Colour, Password, Key string
	Rules                 []any
}

func (s store) load(name string) (t Thing, err error) {
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		return t, err
	}
	return t, json.Unmarshal(content, &t)
}

func write(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	s, name := meta.(store), d.Get("name").(string)
	if err := s.misbehave(d, name, "write"); err != nil {
		return diag.FromErr(err)
	}
	t, _ := s.load(name)
	t.Colour, t.Rules = d.Get("colour").(string), d.Get("rule").(*schema.Set).List()
	if d.HasChange("password") {
		t.Password = d.Get("password").(string)
	}
	if key := d.GetRawConfig().GetAttr("key_wo"); d.HasChange("key_wo_version") && !key.IsNull() {
		t.Key = key.AsString()
	}
	content, _ := json.Marshal(t)
	if err := os.WriteFile(filepath.Join(s.dir, name), content, 0o600); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(name)
	return read(ctx, d, meta)
}

func read(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	s := meta.(store)
	if err := s.misbehave(d, d.Id(), "read"); err != nil {
		return diag.FromErr(err)
	}
	t, err := s.load(d.Id())
	if errors.Is(err, fs.ErrNotExist) {
		d.SetId("")
		return nil
	}
	for _, rule := range t.Rules {
		rule.(map[string]any)["handle"] = fmt.Sprint("h", rule.(map[string]any)["port"])
	}
	return diag.FromErr(errors.Join(err, d.Set("name", d.Id()), d.Set("colour", t.Colour), d.Set("rule", t.Rules),
		d.Set("pid", os.Getpid()), d.Set("token", s.token), d.Set("env", os.Environ())))
}

func remove(_ context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	s := meta.(store)
	if d.Get("protected").(bool) {
		return diag.Errorf("%s is protected", d.Id())
	}
	if err := s.misbehave(d, d.Id(), "delete"); err != nil {
		return diag.FromErr(err)
	}
	if err := os.Remove(filepath.Join(s.dir, d.Id())); err != nil {
		return diag.Errorf("Error 404: there is no thing %s", d.Id())
	}
	return nil
}
