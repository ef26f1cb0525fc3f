package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/pipebook/pipebook/site"
)

func newServeCommand() *cobra.Command {
	var options site.ServeOptions
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Serve the site on this machine, and rebuild it on every change",
		Long: `Serve builds the site and serves it on the loopback address, with the routes,
headers and notes API of a deployment. It writes no output folder.

When you save a file, open pages reload. If the build fails, they show the
error, and the last good site stays up.`,
		Example: `  pipebook serve
  pipebook serve my-manual --port 3000 --notes ~/notes.sqlite`,
		Args: optionalDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Port < 0 || options.Port > math.MaxUint16 {
				return usageError(cmd, fmt.Sprintf("--port %d is out of range; use 1 to 65535, or 0 for any free port", options.Port))
			}
			generator, err := newGenerator(cmd, args)
			if err != nil {
				return err
			}
			options.Ready = func(url string) { fmt.Fprintf(cmd.OutOrStdout(), "Serving %s (Ctrl-C to stop)\n", url) }
			return generator.Serve(cmd.Context(), options)
		},
	}
	cmd.Flags().IntVar(&options.Port, "port", 8080, "the `port` to listen on; 0 picks a free one")
	cmd.Flags().StringVar(&options.Notes, "notes", "", "the SQLite `file` of your notes (default DIR/.pipebook/notes.sqlite)")
	return cmd
}
