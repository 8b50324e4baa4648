package google

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
)

// projectService owns the project resources that every other service hangs from.
const projectService = "cloudresourcemanager"

// projects remembers which project IDs have been used. A used project exists,
// whether or not anyone created it.
type projects struct {
	used     map[string]bool
	byNumber map[string]string
}

func projectNumber(id string) string { return digitsOf(id, 12) }

// digitsOf derives a stable number of up to 32 digits from a name.
func digitsOf(name string, n int) string {
	sum := sha256.Sum256([]byte(name))
	digits := sum[:min(max(n, 1), len(sum))]
	for i, b := range digits {
		digits[i] = '0' + b%10
	}
	digits[0] = '1'
	return string(digits)
}

// id turns a known project number into its ID, and leaves anything else as it is.
func (p *projects) id(idOrNumber string) string {
	if id, ok := p.byNumber[idOrNumber]; ok {
		return id
	}
	return idOrNumber
}

func (p *projects) use(id string) {
	if id != "" && id != "-" && !p.used[id] {
		p.used[id] = true
		p.byNumber[projectNumber(id)] = id
	}
}

// AddProject makes a project exist, as its first use would.
func (c *Cloud) AddProject(id string) error {
	if id == "" || strings.Contains(id, "/") {
		return fmt.Errorf("%q is not a project ID", id)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.projects.use(id)
	return nil
}

func (c *Cloud) projectDeleted(id string) bool {
	r := c.store.get(projectService + "/projects/" + id)
	return r != nil && r.deleted
}

// enterProject notes the project that a call is in. Calls on the project itself
// do not count as use, or a project could never be found missing.
func (k *call) enterProject() error {
	k.project = k.cloud.projects.id(k.in.Query.Get("project"))
	if len(k.path) > 1 && k.path[0] == "projects" {
		k.project = k.path[1]
	}
	if strings.HasPrefix(k.project, "0") { // neither an ID nor a number; clients use it to probe an API
		return failure(http.StatusForbidden, "Project '%s' not found or permission denied.", k.project)
	}
	if k.service.name == projectService && len(k.path) <= 2 && (k.route == nil || k.route.action.standard()) {
		return nil
	}
	k.cloud.projects.use(k.project)
	if !k.service.OutlivesProject && k.cloud.projectDeleted(k.project) {
		return failure(http.StatusNotFound, "Project %s has been deleted.", k.project)
	}
	return nil
}
