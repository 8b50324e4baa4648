package kind

import "testing"

func TestTemplatesExpand(t *testing.T) {
	values := map[string]string{"a": "1", "b.c": "2"}
	for text, want := range map[string]string{
		"x/{{a}}/{{+b.c}}":        "x/1/2",
		"{{a}}[/{{none}}][{{a}}]": "11",
		`\[{{a}}\]\{{`:            "[1]{{",
		"{{none}}":                "",
	} {
		parsed, err := parseTemplate(text)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := parsed.expand(func(p part) string { return values[p.name] }); got != want {
			t.Errorf("%s = %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{"{{", "{{}}", "{{a b}}", "{{a?}}", "a}}", "[a", "a]", "[[a]]", `a\`} {
		if _, err := parseTemplate(text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestPathLeavesAnOptionalPartItsValue(t *testing.T) {
	parsed, err := parseTemplate("{{+parent}}[/locations/{{location}}]/jobs/{{name}}")
	if err != nil {
		t.Fatal(err)
	}
	for name, location := range map[string]string{"projects/p/locations/eu/jobs/a": "eu", "projects/p/jobs/a": ""} {
		if got := parsed.match(name); got["parent"] != "projects/p" || got["location"] != location {
			t.Errorf("%s gives %q, want the parent projects/p and the location %q", name, got, location)
		}
	}
}

// Whatever parses must expand to text that it matches.
func FuzzTemplate(f *testing.F) {
	for _, seed := range []string{"projects/{{project}}/topics/{{name}}", "{{+parent}}[/{{host}}]", `\[(\é*`, "[][a]", "\xff{{a}}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := parseTemplate(text)
		if err != nil || parsed == nil {
			return
		}
		expanded, missing := parsed.expand(func(part) string { return "v" })
		if missing != "" || parsed.match(expanded) == nil {
			t.Errorf("%q expands to %q (missing %q), which it does not match", text, expanded, missing)
		}
	})
}

// Whatever name matches an ID template must be what its values expand to.
func FuzzTemplateMatch(f *testing.F) {
	for _, seed := range []string{"projects/p/users/a", "folders/1/x/users/a/%", "p/users/a\n", "//users//"} {
		f.Add(seed)
	}
	parsed, err := parseTemplate("{{+parent}}/users/{{name}}[/{{host}}]")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if values := parsed.match(name); values != nil {
			if again, missing := parsed.expand(func(p part) string { return values[p.name] }); again != name {
				t.Errorf("%q gives %q, which expand to %q (missing %q)", name, values, again, missing)
			}
		}
	})
}
