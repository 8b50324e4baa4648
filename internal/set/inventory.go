package set

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	inventoryVersion = 1
	// An inventory over maxPlain is compressed. In base64, maxPacked just fits in
	// a ConfigMap.
	maxPlain    = 32 << 10
	maxPacked   = 750 << 10
	maxUnpacked = 8 << 20
)

// An Inventory is the stored list of a set's members.
type Inventory struct {
	Version int     `json:"version"`
	Groups  []Group `json:"groups,omitempty"`
	// Packed is the JSON of Groups, in gzip, and stands in for them in a large set.
	Packed []byte `json:"packed,omitempty"`
}

// A Group is the members that differ only in name.
type Group struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	// Stage orders deletion: the highest goes first.
	Stage int      `json:"stage"`
	Names []string `json:"names"`
}

// A listing is what an inventory knows of a member.
type listing struct {
	version string
	stage   int
}

type listings map[Ref]listing

func (l listings) refs() []Ref {
	return slices.SortedFunc(maps.Keys(l), func(a, b Ref) int {
		return cmp.Or(cmp.Compare(l[a].stage, l[b].stage), cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(l[a].version, l[b].version), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
}

func (l listings) pack() (*Inventory, error) {
	var groups []Group
	for _, ref := range l.refs() {
		g := Group{APIVersion: ref.WithVersion(l[ref].version).GroupVersion().String(), Kind: ref.Kind, Namespace: ref.Namespace, Stage: l[ref].stage}
		if n := len(groups); n == 0 || !groups[n-1].alike(g) {
			groups = append(groups, g)
		}
		last := &groups[len(groups)-1]
		last.Names = append(last.Names, ref.Name)
	}
	plain, err := json.Marshal(groups)
	if err != nil || len(plain) <= maxPlain {
		return &Inventory{Version: inventoryVersion, Groups: groups}, err
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write(plain)
	if err := errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	if packed.Len() > maxPacked || len(plain) > maxUnpacked {
		return nil, fmt.Errorf("the names of %d members are over the inventory's limit of %d KiB, compressed; split the set", len(l), maxPacked>>10)
	}
	return &Inventory{Version: inventoryVersion, Packed: packed.Bytes()}, nil
}

func (g Group) alike(h Group) bool {
	return g.APIVersion == h.APIVersion && g.Kind == h.Kind && g.Namespace == h.Namespace && g.Stage == h.Stage
}

// parseInventory names another version as such, even if its shape differs.
func parseInventory(data []byte) (*Inventory, error) {
	var inventory Inventory
	err := json.Unmarshal(data, &inventory)
	switch {
	case inventory.Version != inventoryVersion && (err == nil || inventory.Version != 0):
		return nil, fmt.Errorf("the inventory has format version %d, and this release reads only %d", inventory.Version, inventoryVersion)
	case err != nil:
		return nil, fmt.Errorf("the inventory is damaged: %w", err)
	}
	return &inventory, nil
}

// unpack takes nil for an empty inventory.
func (inv *Inventory) unpack() (listings, error) {
	l := listings{}
	if inv == nil {
		return l, nil
	}
	groups := inv.Groups
	if inv.Packed != nil {
		groups = nil
		r, err := gzip.NewReader(bytes.NewReader(inv.Packed))
		if err == nil {
			err = json.NewDecoder(io.LimitReader(r, maxUnpacked)).Decode(&groups)
		}
		if err != nil {
			return nil, fmt.Errorf("the inventory is damaged: %w", err)
		}
	}
	for _, g := range groups {
		gvk := schema.FromAPIVersionAndKind(g.APIVersion, g.Kind)
		for _, name := range g.Names {
			ref := Ref{gvk.GroupKind(), g.Namespace, name}
			if err := checkAddress(g.APIVersion, ref); err != nil {
				return nil, fmt.Errorf("the inventory is damaged: %w", err)
			}
			l[ref] = listing{gvk.Version, g.Stage}
		}
	}
	return l, nil
}
