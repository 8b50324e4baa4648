package kind

// A Recorder is a Desired that keeps its record of ownership in status fields
// of its own.
type Recorder interface {
	// Recorded gives the top-level status fields to write once the resource
	// matches Config. Until then they keep their last values, and a list also gains
	// the items of each change that is sent.
	Recorded() map[string]any
}

// RecordedFields names the status fields that k's Recorders write.
func RecordedFields(k Kind) []string {
	if r, ok := k.(interface{ RecordedFields() []string }); ok {
		return r.RecordedFields()
	}
	return nil
}
