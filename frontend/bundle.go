// Command frontend bundles each TypeScript file at the top of src into a script
// of the same name among the web desk's assets. It checks no types: that is
// done by "npm run check".
package main

import (
	"log"
	"os"

	"github.com/evanw/esbuild/pkg/api"
)

// oldestBrowsers are those of floor/browsers.mts. All scripts are built for the
// boards' floor, which is the lower one.
var oldestBrowsers = []api.Engine{{Name: api.EngineChrome, Version: "76"}, {Name: api.EngineIOS, Version: "15"}}

func main() {
	bundle("src/*.ts", "../internal/web/assets/script")
	bundle("src/laws/twin.ts", "../internal/browser/testdata/script")
}

// bundle replaces a folder by the scripts of the files that a pattern matches.
func bundle(pattern, folder string) {
	if err := os.RemoveAll(folder); err != nil {
		log.Fatal(err)
	}
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{pattern},
		Outdir:            folder,
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2019,
		Engines:           oldestBrowsers,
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
