package fileset

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// A contest's package has more in it than deals. The names of its files and their first
// bytes tell what each is. These patterns are for a path below the folders that all share.
var (
	// extra matches statements, settings, programs, the tests of those programs, and editors' backups.
	extra = regexp.MustCompile(`(?i)(^|/)((problem_)?statements?(-sections)?|attachments|generators|(\w+_)?validators|` +
		`(checker|validator|interactor)-tests|invalid_(input|answer|output)s?|valid_output)/|` +
		`(^|/)((readme|statement)[^/]*|#[^/]*#|` +
		`(licen[cs]e|copying|changelog|makefile|dockerfile|tags|config|settings|seeds|problem-properties)(\.\w+)?)$|~$|` +
		`\.(md|rst|tex|sty|pdf|html?|css|docx?|odt|rtf|png|jpe?g|gif|svg|desc|hint|xml|ya?ml|toml|ini|cfg|conf|properties|lock|log|err|` +
		`c|cc|cpp|h|hpp|py|java|jar|kt|go|rs|cs|js|pas|sh|bat|exe|ctd|viva|bak|orig|old|swp|tmp)$`)

	// manifest matches the settings of Polygon, Kattis and psytester, which keep their inputs in a testFolder.
	manifest   = regexp.MustCompile(`(^|/)(problem\.(xml|yaml)|tester\.cfg)$`)
	testFolder = regexp.MustCompile(`(^|/)(\w*tests\d*|data)/`)

	// answerEnding and answerWord match the names of answers. The word alone is no proof.
	answerEnding = regexp.MustCompile(`(?i)\.(out|output|ans|answer|a|ok|sol|res)(\.gz)?$`)
	answerWord   = regexp.MustCompile(`(?i)(^|\PL)(` + answerWords + `)(\PL|$)`)
	roleWord     = regexp.MustCompile(`(?i)^(in|inputs?|` + answerWords + `)$`)

	// litter matches the hidden files that cannot hold deals, and are not worth naming.
	litter = regexp.MustCompile(`(?i)(^|/)(\.DS_Store|__MACOSX|\._[^/]*|Thumbs\.db|desktop\.ini|\.git\w*)(/|$)`)

	ending     = regexp.MustCompile(`\.\pL\w*(\.gz)?$`)
	wordOfName = regexp.MustCompile(`\pL+|\pN+`)

	// solutionsHead matches the start of solutions, or of a report, as Warpath writes them.
	solutionsHead = regexp.MustCompile(`^((([01]+|-)(\r?\n|$))+\s*$|\{\s*"solutions"|number,name,(length|cards),)`)
	movesHead     = regexp.MustCompile(`(?i)moves|^[^2-9]*$|[01]{11}`) // what any solutions have, and hardly any deals
	gameHead      = regexp.MustCompile(`([01][ ,]*){11}`)              // which hardly any program has
	twoCardsHead  = regexp.MustCompile(`^(0\s+1|1\s+0)\s*$`)
	columnHead    = regexp.MustCompile(`^(-?\d*[ \t]*(\r?\n|$))*$`)
)

const answerWords = `out|outputs?|ans|answers?|expected|results?|sol|solutions?`

// Stem is what the path of an input shares with that of its answer: 1.in, 1.ans,
// out/1.txt and output1.txt all have the stem 1.
func Stem(name string) string {
	var folders []string
	for folder := range strings.SplitSeq(ending.ReplaceAllString(name, ""), "/") {
		if words := slices.DeleteFunc(wordOfName.FindAllString(folder, -1), roleWord.MatchString); len(words) > 0 {
			folders = append(folders, strings.Join(words, " "))
		}
	}
	return strings.Join(folders, "/")
}

// role is what a file is in a package.
type role uint8

const (
	roleOther    role = iota // nothing shows what it is
	roleExtra                // neither deals nor solutions
	roleAnswer               // solutions, or a judge's answer
	roleAnswered             // an input with an answer beside it
)

func (f File) holdsSolutions() bool {
	return solutionsHead.Match(f.head) && !twoCardsHead.Match(f.head)
}

// answerSigns is how much a file looks like an answer. From sureAnswer on it is one.
// With fewer signs it is one only beside a file of the same stem that has fewer still.
func (f File) answerSigns(name string) int {
	switch {
	case f.holdsSolutions() || answerEnding.MatchString(name):
		return sureAnswer
	case strings.HasSuffix(name, ".in") && !answerWord.MatchString(path.Dir(name)): // such as big-answer.in
		return 0
	case answerWord.MatchString(name) && (columnHead.Match(f.head) || Stem(name) == ""): // such as answers.txt
		return sureAnswer
	case answerWord.MatchString(name):
		return 2
	case columnHead.Match(f.head):
		return 1
	}
	return 0
}

const sureAnswer = 3

// roles returns the role of each file. A file that is alone is whatever the user says it is.
func (s *Set) roles(names []string) []role {
	roles, signs := make([]role, len(names)), make([]int, len(names))
	byStem := map[string][]int{}
	for i, name := range names {
		if Alone(s.Files) || name == "" {
			continue
		} else if extra.MatchString(name) {
			roles[i] = roleExtra
			continue
		}
		stem := Stem(name)
		signs[i], byStem[stem] = s.Files[i].answerSigns(name), append(byStem[stem], i)
	}
	for _, group := range byStem {
		slices.SortFunc(group, func(a, b int) int { return signs[a] - signs[b] })
		fewest, most := signs[group[0]], signs[group[len(group)-1]]
		for _, i := range group {
			if signs[i] > fewest || signs[i] == sureAnswer {
				roles[i] = roleAnswer
			} else if most > fewest {
				roles[i] = roleAnswered
			}
		}
	}
	return roles
}

// Inputs returns the files that are taken to hold deals, and the names of the others.
// Where some are surely inputs, only files of their kind are.
func (s *Set) Inputs() (inputs []File, leftOut []string) {
	names, shared := Relative(s.Files)
	roles, sure := s.roles(names), map[string]bool{}
	byFolder := !slices.Contains(roles, roleAnswered) && slices.ContainsFunc(names, manifest.MatchString)
	for i, name := range names {
		if roles[i] == roleAnswered || roles[i] == roleOther && byFolder && testFolder.MatchString(name) {
			sure[kind(name)] = true
		}
	}
	noInputs := len(sure) == 0 && !slices.Contains(roles, roleOther) // so perhaps a generator wrote 1.out
	for i, file := range s.Files {
		switch role := roles[i]; {
		case role == roleAnswered, role == roleOther && (len(sure) == 0 || sure[kind(names[i])]),
			role == roleAnswer && noInputs && !file.holdsSolutions() && !columnHead.Match(file.head):
			inputs = append(inputs, file)
		default:
			leftOut = append(leftOut, names[i])
		}
	}
	for _, file := range s.hidden {
		if name := strings.TrimPrefix(CleanName(file.Name), shared); !litter.MatchString(name) {
			leftOut = append(leftOut, name)
		}
	}
	return inputs, leftOut
}

// kind is a pattern for the files that are like one: those with its folder and its ending, or any that end in .in.
func kind(name string) string {
	if strings.HasSuffix(name, ".in") {
		return ".in"
	}
	return path.Join(path.Dir(name), "*"+ending.FindString(name))
}

// Answers returns the files that may hold solutions. If none seems to, it returns all.
// Where the inputs are among them, it is a whole package, and most of its files hold none.
func (s *Set) Answers() (answers []File) {
	names, _ := Relative(s.Files)
	roles, inputs := s.roles(names), map[string]bool{}
	for i, role := range roles {
		if role == roleAnswered && !movesHead.Match(s.Files[i].head) {
			inputs[Stem(names[i])] = true
		}
	}
	for i, file := range s.Files {
		switch role, whole := roles[i], len(inputs) > 0; {
		case role == roleExtra && (whole || !file.holdsSolutions() || strings.HasSuffix(file.Name, "~")): // a backup has the games that did not fit
		case role == roleAnswered && !movesHead.Match(file.head):
		case whole && !inputs[Stem(names[i])] && !file.holdsSolutions() && !gameHead.Match(file.head):
		default:
			answers = append(answers, file)
		}
	}
	if answers == nil {
		return s.Files
	}
	return answers
}
