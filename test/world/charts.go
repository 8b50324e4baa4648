package world

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path"
	"testing"
	"testing/fstest"
)

// A Chart is a Helm chart with one template. Values and CRDs are YAML.
type Chart struct {
	Name, Version, AppVersion string
	Values, Template, CRDs    string
}

// Charts answers as a Helm repository that holds the charts, under any path.
func Charts(t testing.TB, charts ...Chart) http.Handler {
	entries, byFile := map[string][]any{}, map[string]Chart{}
	for _, c := range charts {
		file := c.Name + "-" + c.Version + ".tgz"
		byFile[file] = c
		entries[c.Name] = append(entries[c.Name], Document{"apiVersion": "v2", "name": c.Name, "version": c.Version, "urls": []string{file}})
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file := path.Base(r.URL.Path)
		if chart, ok := byFile[file]; ok {
			if err := chart.pack(w); err != nil {
				t.Logf("serving %s: %v", file, err)
			}
		} else if file == "index.yaml" {
			_ = json.NewEncoder(w).Encode(Document{"apiVersion": "v1", "entries": entries}) // The caller may hang up.
		} else {
			http.NotFound(w, r)
		}
	})
}

func (c Chart) pack(w io.Writer) error {
	zipped := gzip.NewWriter(w)
	defer zipped.Close()
	archive := tar.NewWriter(zipped)
	defer archive.Close()
	files := fstest.MapFS{
		c.Name + "/Chart.yaml":         {Data: fmt.Appendf(nil, "{apiVersion: v2, name: %q, appVersion: %q, version: %q}", c.Name, c.AppVersion, c.Version)},
		c.Name + "/values.yaml":        {Data: []byte(c.Values)},
		c.Name + "/templates/all.yaml": {Data: []byte(c.Template)},
	}
	if c.CRDs != "" {
		files[c.Name+"/crds/all.yaml"] = &fstest.MapFile{Data: []byte(c.CRDs)}
	}
	return archive.AddFS(files)
}
