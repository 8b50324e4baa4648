package set

import (
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/pontoon-dev/pontoon/internal/api"
)

const (
	configMapPrefix = "pontoon-set-"
	inventoryKey    = "inventory.json"
)

// A ConfigMapLedger holds the inventory of a set that is applied from the command line.
type ConfigMapLedger struct {
	// Owner is the ConfigMap, and Inventory what it holds.
	Owner     Ref
	Inventory *Inventory

	client coreclient.ConfigMapInterface
	// stored is nil while the ConfigMap does not exist.
	stored *corev1.ConfigMap
}

// OpenConfigMap reads the inventory of the set with this name, which need not exist.
func OpenConfigMap(ctx context.Context, core coreclient.ConfigMapsGetter, namespace, name string) (*ConfigMapLedger, error) {
	l := &ConfigMapLedger{Owner: Ref{schema.GroupKind{Kind: "ConfigMap"}, namespace, configMapPrefix + name}, client: core.ConfigMaps(namespace)}
	var err error
	if l.stored, err = l.read(ctx); err != nil || l.stored == nil {
		return l, err
	}
	if l.Inventory, err = parseInventory([]byte(l.stored.Data[inventoryKey])); err != nil {
		return nil, fmt.Errorf("%s, key %s: %w", l.Owner, inventoryKey, err)
	}
	return l, nil
}

func (l *ConfigMapLedger) read(ctx context.Context) (*corev1.ConfigMap, error) {
	stored, err := l.client.Get(ctx, l.Owner.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the inventory: %w", err)
	}
	return stored, nil
}

// Save implements Ledger. The ConfigMap goes with the last member.
func (l *ConfigMapLedger) Save(ctx context.Context, inventory *Inventory) error {
	text, err := json.Marshal(inventory)
	if err != nil {
		return err
	}
	next := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: l.Owner.Name}}
	if l.stored != nil {
		next = l.stored.DeepCopy()
	}
	next.Data = map[string]string{inventoryKey: string(text)}
	switch {
	case l.stored == nil:
		next, err = l.client.Create(ctx, next, metav1.CreateOptions{FieldManager: api.FieldManager})
	case inventory.Groups == nil && inventory.Packed == nil:
		next, err = nil, l.client.Delete(ctx, next.Name, *metav1.NewRVDeletionPrecondition(next.ResourceVersion))
	default:
		next, err = l.client.Update(ctx, next, metav1.UpdateOptions{FieldManager: api.FieldManager})
	}
	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) {
		return l.overtaken()
	}
	if l.stored == nil && apierrors.IsNotFound(err) {
		return fmt.Errorf("%w; create it first, or name another with -n", err)
	}
	if err == nil {
		l.stored, l.Inventory = next, inventory
	}
	return err
}

// Confirm implements Ledger.
func (l *ConfigMapLedger) Confirm(ctx context.Context) error {
	now, err := l.read(ctx)
	if err == nil && ((now == nil) != (l.stored == nil) || now != nil && now.ResourceVersion != l.stored.ResourceVersion) {
		return l.overtaken()
	}
	return err
}

func (l *ConfigMapLedger) overtaken() error {
	return fmt.Errorf("%s changed meanwhile, so someone else is applying this set; run again", l.Owner)
}
