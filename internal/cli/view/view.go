// Package view shows a command's results and progress, as text or as JSON.
package view

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// AddJSONFlag adds --json, which every command with a result has.
func AddJSONFlag(cmd *cobra.Command) { cmd.Flags().Bool("json", false, "print the result as JSON") }

// WantsJSON reports whether the command was given --json.
func WantsJSON(cmd *cobra.Command) bool { return cmd.Flag("json").Value.String() == "true" }

// Result prints a result as JSON if the command was given --json, and otherwise its text.
func Result[T any](cmd *cobra.Command, result T, text string) error {
	if WantsJSON(cmd) {
		return JSON(cmd, result)
	}
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// JSON writes a command's result to standard output, for --json.
func JSON[T any](cmd *cobra.Command, result T) error { return WriteJSON(cmd.OutOrStdout(), result) }

// WriteJSON writes a result as JSON.
func WriteJSON[T any](w io.Writer, result T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// Escape spells out the control characters in a message, apart from its line ends,
// so that no text from a file or a server can drive the terminal.
func Escape(message string) string {
	var text strings.Builder
	for _, char := range message {
		if char == '\n' || char == '\t' || unicode.IsGraphic(char) {
			text.WriteRune(char)
		} else {
			text.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		}
	}
	return text.String()
}

// Note tells the user something on standard error.
func Note(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), Escape(fmt.Sprintf(format, args...)))
}

// Kept says how many of an output's old games stayed in it, if any did.
func Kept(cmd *cobra.Command, games int, path string) {
	if games > 0 {
		Note(cmd, "Kept %s from %s, where no new game was shorter.", Count(games, "game"), path)
	}
}
