package servicemapping

import "slices"

// A Resource describes one kind.
type Resource struct {
	Kind string `json:"kind"`
	// ShortNames are for kubectl, beside those that the provider's prefix gives.
	ShortNames []string `json:"shortNames,omitempty"`
	// Plural defaults to the English plural of Kind, in lower case.
	Plural      string `json:"plural,omitempty"`
	Description string `json:"description,omitempty"`
	// Version overrides the mapping's. AlsoServed are served with the same schema.
	Version    string   `json:"version,omitempty"`
	AlsoServed []string `json:"alsoServed,omitempty"`

	// IntervalSeconds is the mean time between re-checks; 0 means none.
	IntervalSeconds *int32 `json:"intervalSeconds,omitempty"`
	// WatchTimeoutSeconds is the mean time to wait on a dependency.
	WatchTimeoutSeconds *int32 `json:"watchTimeoutSeconds,omitempty"`

	// RetrySeconds is the least wait after a change that failed, for resources
	// that each attempt disturbs.
	RetrySeconds int32 `json:"retrySeconds,omitempty"`

	// TimeoutSeconds is how long a creation, update or deletion may take, in place
	// of the engine's own limit.
	TimeoutSeconds int32 `json:"timeoutSeconds,omitempty"`
	// ImportWaitsFor says what the provider's importer waits for, where that can take
	// as long as an operation does, such as "the cluster's running operation to end".
	ImportWaitsFor string `json:"importWaitsFor,omitempty"`

	// Anonymous says that the provider's "id" does not tell resources apart. A kind
	// with no ID then names each after the object that made it.
	Anonymous bool `json:"anonymous,omitempty"`
	// StoredState keeps the provider's state in a Secret. Having no ID implies it.
	StoredState bool `json:"storedState,omitempty"`
	// MayOverwrite says that creating a server-named resource may take over one that
	// has the same name. The kind then refuses to promise that it never adopts.
	MayOverwrite bool `json:"mayOverwrite,omitempty"`
	// UnreliableAbsence says that the provider may call a live resource gone.
	UnreliableAbsence bool `json:"unreliableAbsence,omitempty"`
	// AbsentError is a regular expression for a read's error that means that
	// there is no such resource.
	AbsentError string `json:"absentError,omitempty"`
	// MaybeAbsentError is one for an error that has other causes too. It is
	// believed only of a resource that has never been seen.
	MaybeAbsentError string `json:"maybeAbsentError,omitempty"`
	// AbsentWhen gives attribute values that mark a resource as deleted, where
	// the provider still reads it. Any one is enough.
	AbsentWhen map[string]any `json:"absentWhen,omitempty"`
	// Health says whether a resource works. Without it, one that exists does.
	Health *Health `json:"health,omitempty"`
	// LaterSteps are the provider's writes after the first of a creation or an update.
	LaterSteps []LaterStep `json:"laterSteps,omitempty"`
	// NeedsProviderConfig forbids ambient credentials.
	NeedsProviderConfig bool `json:"needsProviderConfig,omitempty"`

	// Containers are keyed by "project", "folder", "organization" or
	// "billingAccount". A resource is in one. An empty map turns the default off.
	Containers map[string]Container `json:"containers,omitzero"`
	// Movable lets an edit move the resource to another container.
	Movable bool `json:"movable,omitempty"`
	// Irreplaceable says that a deleted resource keeps its ID, so that no other can take its place.
	Irreplaceable bool `json:"irreplaceable,omitempty"`

	// ImmutableLabels sends labels on creation only.
	ImmutableLabels bool `json:"immutableLabels,omitempty"`
	// ObservedState puts outputs under status.observedState.
	ObservedState bool    `json:"observedState,omitempty"`
	Secret        *Secret `json:"secret,omitempty"`

	// REST, if set, has the kind served by the REST engine.
	REST *REST `json:"rest,omitempty"`

	Binding `json:",inline"`
	// Variants put several resource types under the kind. The first whose When
	// holds is used; what it leaves out comes from the Resource's own Binding.
	Variants []Variant `json:"variants,omitempty"`
}

// A Binding ties a kind to one resource type. Its templates are text with
// placeholders: {{attribute}} for one URL segment, {{+attribute}} for several,
// {{=attribute}} for text that is no part of a URL, and [brackets] around a part
// that is dropped if a placeholder in it is unset.
type Binding struct {
	// Type is the engine's resource type.
	Type string `json:"type,omitempty"`
	// ID is the template of the resource's full name. Without one, the state is
	// stored and the name is the provider's "id" attribute.
	ID string `json:"id,omitempty"`
	// Import is the template of the ID that the engine takes, if that is not ID.
	Import string `json:"import,omitempty"`
	// SkipImport reads the resource without the provider's importer.
	SkipImport bool `json:"skipImport,omitempty"`
	// ImportByIdentity gives the importer the values of ID's placeholders, as the
	// type's resource identity, in place of an ID.
	ImportByIdentity bool `json:"importByIdentity,omitempty"`

	// Name is the attribute that spec.resourceID, or else metadata.name, fills.
	// It defaults to ID's last placeholder, unless that is a container or is
	// listed in Fields. None means that there is no spec.resourceID.
	Name string `json:"name,omitempty"`
	// NameFormat is the template of that attribute's value, around {{value}}.
	NameFormat string `json:"nameFormat,omitempty"`
	// ServerNamed says that the server chooses the name, and that
	// spec.resourceID adopts. It is implied if the attribute is an output.
	ServerNamed bool  `json:"serverNamed,omitempty"`
	Find        *Find `json:"find,omitempty"`

	// Labels is the attribute that metadata.labels fill, or None. It is in the
	// spec as well only if it is listed in Fields.
	Labels string `json:"labels,omitempty"`

	// Fields are keyed by attribute path: names joined by dots, without indexes.
	Fields map[string]Field `json:"fields,omitempty"`
	// Exclusive lists groups of sibling attributes; setting one clears the others.
	Exclusive [][]string `json:"exclusive,omitempty"`
	// Unsupported fields, by spec path, are in the CRD, and setting one is an error.
	Unsupported map[string]Shape `json:"unsupported,omitempty"`
	// Inert gives, for a field that would be refused, the value that asks for what
	// happens anyway, and so is accepted.
	Inert map[string]any `json:"inert,omitempty"`
	// Ignored fields, by spec path, are in the CRD and have no effect.
	Ignored map[string]Shape `json:"ignored,omitempty"`
	// Status adds to the outputs, by status path.
	Status map[string]StatusField `json:"status,omitempty"`

	IAM  *IAM  `json:"iam,omitempty"`
	List *List `json:"list,omitempty"`
}

// A Variant is one of a kind's resource types.
type Variant struct {
	When    When `json:"when,omitzero"`
	Binding `json:",inline"`
}

// When chooses a Variant. All that it gives must hold, so an empty one always does.
type When struct {
	// Location is the shape of spec.location: "global", "regional" or "zonal".
	// The field then fills the attribute "region" or "zone".
	Location string `json:"location,omitempty"`
	// Container is a key of the kind's Containers.
	Container string `json:"container,omitempty"`
	// Set is a spec path that has a value.
	Set string `json:"set,omitempty"`
}

// A Container says how a Level of the hierarchy, such as a project, holds a resource.
// Annotations on the object or its namespace choose one.
type Container struct {
	// Ref adds projectRef, or the like, to the spec.
	Ref bool `json:"ref,omitempty"`
	// Attribute receives the ID. It defaults to the Level's.
	Attribute string `json:"attribute,omitempty"`
	// Format is a template around {{value}}, the bare ID. For an attribute called
	// "parent" it defaults to "projects/{{value}}" or the like.
	Format string `json:"format,omitempty"`
}

// Find looks a server-named resource up by the label that it was created with.
type Find struct {
	// Source is a data source that takes the labels attribute as a filter.
	Source string `json:"source,omitempty"`
	// List, in place of Source, goes through the type's list resource.
	List bool `json:"list,omitempty"`
	// Values are arguments to give in place of the labels. {{owner}} is the label's value.
	Values map[string]any `json:"values,omitzero"`
	// Names is the path, in the answer, of names that end in the IDs of likely resources.
	// Each is read, and the one that has the label is taken.
	Names string `json:"names,omitempty"`
	// Arguments are attributes whose declared values it takes too.
	Arguments []string `json:"arguments,omitempty"`
	// Unique, in place of the label, are attributes whose values the server lets only
	// one resource have.
	Unique []string `json:"unique,omitempty"`
	// Mark is a free-text attribute that carries the label too, unless the object declares it.
	// It is for a type whose labels are sent only after its creation.
	Mark string `json:"mark,omitempty"`
	// Absent is a regular expression for the error that means "no match".
	Absent string `json:"absent,omitempty"`
}

// A Secret is written under the object's own name.
type Secret struct {
	Data map[string]SecretKey `json:"data"`
	// Annotation names one that turns the Secret off when it is "false".
	Annotation string `json:"annotation,omitempty"`
}

// A SecretKey is one key of a Secret.
type SecretKey struct {
	// From is an attribute path.
	From string `json:"from"`
	// Base64 says that the attribute must be decoded.
	Base64 bool `json:"base64,omitempty"`
}

// A StatusField gives one of From, Template and Shape, or From with Shape.
type StatusField struct {
	// From is the path of an attribute to mirror or, beside Shape, of a field in the API's reply.
	From string `json:"from,omitempty"`
	// Template makes a string of attributes and {{externalRef}}.
	Template string `json:"template,omitempty"`
	// Type converts the value of From or Template, as Field.Type does.
	Type string `json:"type,omitempty"`
	// Shape declares a field that the engine lacks. Without From it is never filled.
	Shape *Shape `json:"shape,omitempty"`
}

// Types returns the engine's resource types behind the kind.
func (r *Resource) Types() []string {
	var types []string
	for _, v := range r.Variants {
		if v.Type != "" && !slices.Contains(types, v.Type) {
			types = append(types, v.Type)
		}
	}
	if r.Type != "" && !slices.Contains(types, r.Type) {
		types = append(types, r.Type)
	}
	return types
}
