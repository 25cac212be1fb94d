// Command frontend bundles each TypeScript file at the top of src into a script
// of the same name among the web desk's assets. It checks no types: that is
// done by "npm run check".
package main

import (
	"log"
	"os"

	"github.com/evanw/esbuild/pkg/api"
)

const scripts = "../internal/web/assets/script"

func main() {
	if err := os.RemoveAll(scripts); err != nil {
		log.Fatal(err)
	}
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{"src/*.ts"},
		Outdir:            scripts,
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2020,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Write:             true,
		LogLevel:          api.LogLevelWarning,
	})
	if len(result.Errors)+len(result.Warnings) > 0 {
		os.Exit(1)
	}
}
