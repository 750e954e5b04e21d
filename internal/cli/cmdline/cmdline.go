// Package cmdline reads a command line: the flags that several commands share, the
// variables that stand in for them, and the files that its arguments name.
package cmdline

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UsageError is a mistake in the command line, as opposed to a failure.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }

func (e UsageError) Unwrap() error { return e.Err }

// Usagef is fmt.Errorf for a UsageError.
func Usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// StandardStream is the path that means standard input or output.
const StandardStream = "-"

// The service's address unless another is given.
const (
	DefaultListen = "127.0.0.1:8080"
	DefaultServer = "http://" + DefaultListen
)

// AtLeast returns a UsageError if a flag's value is below the least that it may have.
func AtLeast[T cmp.Ordered](flag string, value, least T) error {
	if value < least {
		return Usagef("%s is %v, and must be at least %v", flag, value, least)
	}
	return nil
}

// FromEnv fills in flags that were not given from WARPATH_* variables:
// --data-dir from WARPATH_DATA_DIR. A setting is one flag, or alternatives such as
// "token|token-file", of which one on the command line overrides the variables of all.
func FromEnv(cmd *cobra.Command, settings ...string) error {
	flags := cmd.Flags()
	for _, setting := range settings {
		names := strings.Split(setting, "|")
		if slices.ContainsFunc(names, flags.Changed) {
			continue
		}
		used := ""
		for _, name := range names {
			variable := "WARPATH_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
			value := os.Getenv(variable)
			if value == "" {
				continue
			}
			if used != "" {
				return Usagef("%s and %s are both set; use one", used, variable)
			}
			if err := flags.Set(name, value); err != nil {
				return Usagef("%s: %w", variable, err)
			}
			used = variable
		}
	}
	return nil
}

// Token is the two ways to give a token.
type Token struct {
	token, file string
}

// TokenSetting is the two flags, as FromEnv takes them.
const TokenSetting = "token|token-file"

// AddTo adds --token and --token-file.
func (f *Token) AddTo(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&f.token, "token", "", usage)
	cmd.Flags().StringVar(&f.file, "token-file", "", "read the token from this `file`, where other users cannot see it")
	cmd.MarkFlagsMutuallyExclusive("token", "token-file")
}

// Read returns the token, or "" if none was given. Its errors never show it.
func (f *Token) Read() (string, error) {
	token := strings.TrimSpace(f.token)
	if f.file != "" {
		content, err := ReadText(f.file)
		if err != nil {
			return "", fmt.Errorf("reading the token: %w", err)
		}
		if token = strings.TrimSpace(content); token == "" {
			return "", fmt.Errorf("the token file %s is empty", f.file)
		}
	}
	if strings.ContainsFunc(token, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsPrint(r) }) {
		return "", Usagef("the token must be one line of printable ASCII")
	}
	return token, nil
}

// ReadText returns the text of a small file, as any editor or shell saved it.
func ReadText(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err == nil {
		content, _, err = transform.Bytes(encodings.BOMOverride(transform.Nop), content)
	}
	return string(content), err
}
