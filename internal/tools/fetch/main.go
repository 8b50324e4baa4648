// Command fetch prints the path of each pinned program it is given, fetching
// those that are missing. An argument such as hashicorp/google@7.33.0 names a
// provider. The Makefile uses it.
package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/pontoon-dev/pontoon/internal/tools"
)

func main() {
	for _, name := range os.Args[1:] {
		path, err := fetch(context.Background(), name)
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		fmt.Println(path)
	}
}

func fetch(ctx context.Context, name string) (string, error) {
	if source, version, ok := strings.Cut(name, "@"); ok {
		return tools.Provider(ctx, source, version)
	}
	return tools.Program(ctx, name)
}
