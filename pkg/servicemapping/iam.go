package servicemapping

// IAM says how a kind takes part in access policy.
type IAM struct {
	// URL is the template of the resource's address, without the policy method.
	// It is empty for a kind that has no policy.
	URL string `json:"url,omitempty"`
	// Style is how the policy is read and written: "get" or "post", for the verb
	// of getIamPolicy, "compute" or "storage".
	Style string `json:"style,omitempty"`
	// Conditions and AuditConfigs say whether the policy may have them.
	Conditions   bool `json:"conditions,omitempty"`
	AuditConfigs bool `json:"auditConfigs,omitempty"`
	// Member is the template of the principal that memberFrom reads.
	Member string `json:"member,omitempty"`
}
