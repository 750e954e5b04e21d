package simd

import (
	"regexp"
	"strings"
)

// placeholder matches an operand in a template: a register's letter, which operand, and its mode.
var placeholder = regexp.MustCompile(`([A-Za-z]?)\{([d0-9])([mh=]?)\}`)

// mode is where a form wants an argument.
type mode string

const (
	inRegister mode = ""
	anywhere   mode = "m"
	atHome     mode = "h"
	tied       mode = "="
)

// form is one of the alternatives in a template.
type form struct {
	text  string
	modes []mode // by argument
}

func (t template) forms(args int) (forms []form) {
	for text := range strings.SplitSeq(string(t), " | ") {
		modes := make([]mode, args)
		for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
			if match[2] != "d" {
				modes[match[2][0]-'0'] = mode(match[3])
			}
		}
		forms = append(forms, form{text, modes})
	}
	return forms
}

// writesEarly reports whether the form may write its result before it has read all its arguments.
func (f form) writesEarly() bool { return strings.Contains(f.text, "; ") }

// operand is a register's name or number, or else a place in memory.
type operand struct{ register, memory string }

// fill returns the form's instructions for some operands.
func (f form) fill(result operand, args ...operand) []string {
	if f.text == "" {
		return nil
	}
	return strings.Split(placeholder.ReplaceAllStringFunc(f.text, func(text string) string {
		match, o := placeholder.FindStringSubmatch(text), result
		if match[2] != "d" && mode(match[3]) != tied {
			o = args[match[2][0]-'0']
		}
		if o.memory != "" {
			return o.memory
		}
		return match[1] + o.register
	}), "; ")
}
