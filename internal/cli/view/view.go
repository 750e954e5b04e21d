// Package view shows a command's results and progress, as text or as JSON.
package view

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"warpath/internal/job"
	"warpath/internal/textfile"
)

// AddJSONFlag adds --json, which every command with a result has, unless this one has it already.
func AddJSONFlag(cmd *cobra.Command) {
	if cmd.Flag("json") == nil {
		cmd.Flags().Bool("json", false, "print the result as JSON")
	}
}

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

// Unknown stands in a table for a value that is not known.
const Unknown = "-"

// Columns lays rows out as a table.
func Columns(rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
	return text.String()
}

// Name shows a name that may not be known, in a way that is safe for a terminal.
func Name(name *string) string { return textfile.Printable(Value("%s", name)) }

// Value formats a value that may not be known.
func Value[T any](format string, value *T) string {
	if value == nil {
		return Unknown
	}
	return fmt.Sprintf(format, *value)
}

// Time shows a time that may not be known, in the local zone.
func Time(t *time.Time) string {
	if t == nil {
		return Unknown
	}
	return t.Local().Format(time.DateTime)
}

// Count gives a number with its noun: 1 job, 2 jobs.
func Count(n int, noun string) string { return textfile.Count(n, noun) }

// Score sums a job or a search up in one line, which starts with what its objective counts.
func Score(s job.Score, objective job.Objective) string {
	if !s.Complete() {
		return fmt.Sprintf("%d of %d cases solved", s.Solved, s.Cases)
	}
	worst, mean := fmt.Sprintf("worst %d (case %d)", s.Worst, s.WorstCase), fmt.Sprintf("mean %.1f", s.Mean())
	proven := fmt.Sprintf("%d of %d proven optimal", s.Optimal, s.Cases)
	switch objective {
	case job.Total:
		return fmt.Sprintf("total %d, %s, %s; %s", s.Total(), mean, worst, proven)
	case job.Proofs:
		return fmt.Sprintf("%s, %s, %s", proven, mean, worst)
	}
	return fmt.Sprintf("%s, %s, lower bound %d; %s", worst, mean, s.LowerBound, proven)
}
