package kind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pontoon-dev/pontoon/internal/api"
)

// A Definition is what differs between the CRDs of cloud kinds.
type Definition struct {
	GVK    schema.GroupVersionKind
	Plural string
	// AlsoServed are further versions, with the same schema.
	AlsoServed      []string
	Description     string
	Categories      []string
	ShortNamePrefix string
	// Spec is the schema of spec, which is required if it requires anything.
	Spec apiextensionsv1.JSONSchemaProps
	// Status holds the kind's own status fields.
	Status map[string]apiextensionsv1.JSONSchemaProps
	// Rules are checked on the whole object.
	Rules apiextensionsv1.ValidationRules
}

// NewCRD builds the CRD of a cloud kind.
func NewCRD(d Definition) *apiextensionsv1.CustomResourceDefinition {
	singular, plural := strings.ToLower(d.GVK.Kind), cmp.Or(d.Plural, Plural(d.GVK.Kind))
	names := apiextensionsv1.CustomResourceDefinitionNames{
		Kind: d.GVK.Kind, ListKind: d.GVK.Kind + "List", Singular: singular, Plural: plural,
		Categories: slices.Clone(d.Categories),
	}
	const maxName = 63
	for _, name := range slices.Compact([]string{singular, plural}) {
		if d.ShortNamePrefix != "" && len(d.ShortNamePrefix+name) <= maxName {
			names.ShortNames = append(names.ShortNames, d.ShortNamePrefix+name)
		}
	}
	crd := &apiextensionsv1.CustomResourceDefinition{
		TypeMeta:   metav1.TypeMeta{APIVersion: apiextensionsv1.SchemeGroupVersion.String(), Kind: "CustomResourceDefinition"},
		ObjectMeta: metav1.ObjectMeta{Name: plural + "." + d.GVK.Group, Labels: map[string]string{api.ManagedLabel: "true"}},
		Spec:       apiextensionsv1.CustomResourceDefinitionSpec{Group: d.GVK.Group, Names: names, Scope: apiextensionsv1.NamespaceScoped},
	}
	root := d.rootSchema()
	for i, version := range append([]string{d.GVK.Version}, d.AlsoServed...) {
		if i > 0 {
			root = root.DeepCopy()
		}
		crd.Spec.Versions = append(crd.Spec.Versions, apiextensionsv1.CustomResourceDefinitionVersion{
			Name: version, Served: true, Storage: i == 0,
			Schema:                   &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: root},
			Subresources:             &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
			AdditionalPrinterColumns: printerColumns(),
			SelectableFields:         []apiextensionsv1.SelectableField{{JSONPath: ".status.externalRef"}},
		})
	}
	return crd
}

func (d *Definition) rootSchema() *props {
	status := api.StatusProperties()
	maps.Copy(status, d.Status)
	spec := d.Spec
	spec.Type, spec.Description = "object", cmp.Or(spec.Description, "What the resource should be.")
	root := &props{Type: "object", Description: d.Description, XValidations: d.Rules, Properties: map[string]props{
		"apiVersion": {Type: "string"},
		"kind":       {Type: "string"},
		"metadata":   {Type: "object"},
		"spec":       spec,
		"status": {
			Type: "object", Description: "What the resource was last seen to be.", Properties: status,
			// Health checks take an object that has no status at all for a healthy one.
			Default: &apiextensionsv1.JSON{Raw: []byte(`{"observedGeneration":0}`)},
		},
	}}
	if len(spec.Required) > 0 {
		root.Required = []string{"spec"}
	}
	return root
}

func printerColumns() []apiextensionsv1.CustomResourceColumnDefinition {
	const ready = `.status.conditions[?(@.type=='Ready')]`
	return []apiextensionsv1.CustomResourceColumnDefinition{
		{Name: "Age", Type: "date", JSONPath: ".metadata.creationTimestamp"},
		{Name: "Ready", Type: "string", JSONPath: ready + ".status", Description: "Whether the resource matches the object."},
		{Name: "Status", Type: "string", JSONPath: ready + ".reason", Description: "Why it does or does not."},
		{Name: "Status Age", Type: "date", JSONPath: ready + ".lastTransitionTime", Description: "Since when."},
	}
}

func (k *mapped) CRD() *apiextensionsv1.CustomResourceDefinition {
	d := Definition{
		GVK: k.info.GVK, Plural: k.info.Plural, AlsoServed: k.resource.AlsoServed,
		Categories: k.defaults().Categories, ShortNamePrefix: k.defaults().ShortNamePrefix,
		Description: cmp.Or(k.resource.Description, k.variants[0].schema.Description,
			k.info.GVK.Kind+" manages one "+strings.Join(k.resource.Types(), " or ")+"."),
		Spec: k.specSchema(),
	}
	var status props
	for _, v := range k.variants {
		for _, s := range v.status {
			if s.reply != nil {
				insert(&status, s.at, shapeSchema(*s.shape, "As the API reports it."), false)
			} else if s.shape != nil {
				insert(&status, s.at, shapeSchema(*s.shape, UnfilledDescription), false)
			} else {
				insert(&status, s.at, described(s.codec.schema(true), s.description), false)
			}
		}
	}
	d.Status = status.Properties
	if !slices.ContainsFunc(k.variants, func(v *variant) bool { return v.name == "" || v.ServerNamed }) {
		d.Rules = resourceIDRules()
	}
	crd := NewCRD(d)
	crd.Spec.Names.ShortNames = append(crd.Spec.Names.ShortNames, k.resource.ShortNames...)
	return crd
}

// resourceIDRules let resourceID come and go only while it says what metadata.name does.
func resourceIDRules() apiextensionsv1.ValidationRules {
	const id = "(has(SELF.spec) && has(SELF.spec.resourceID) ? SELF.spec.resourceID : self.metadata.name)"
	return apiextensionsv1.ValidationRules{{
		Rule:    strings.ReplaceAll(id, "SELF", "self") + " == " + strings.ReplaceAll(id, "SELF", "oldSelf"),
		Message: "spec.resourceID is immutable, and can be added or removed only if it equals metadata.name",
	}}
}

// sameTarget refuses an edit that gives a reference another name, or another external ID.
// Whether a name and an ID mean one resource is for the controller to tell.
func sameTarget(p props) props {
	rule := "!has(self.external) || !has(oldSelf.external) || " +
		"self.external.endsWith(oldSelf.external) || oldSelf.external.endsWith(self.external)"
	if _, named := p.Properties["name"]; named {
		rule = "has(self.name) && has(oldSelf.name) ? self == oldSelf : " + rule
	}
	p.XValidations = append(p.XValidations, apiextensionsv1.ValidationRule{
		Rule: rule, Message: "is immutable: another value would name another resource",
	})
	return p
}

// immutable refuses an edit of a field. Adding or removing it is left to the
// controller, which can tell whether that names another resource.
func immutable(p props) props {
	if len(p.XValidations) == 0 {
		p.XValidations = apiextensionsv1.ValidationRules{{
			Rule: "self == oldSelf", Message: "is immutable: another value would name another resource",
		}}
	}
	return p
}
