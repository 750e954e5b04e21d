package analysis

// Progress is how far the analysis of one size of game has come.
type Progress struct {
	Cards int
	Stage Stage
	Done  float64 // the share of the stage, from 0 to 1; an estimate that never falls
}

// Stage is a step of an analysis, counted from 0.
type Stage int

const (
	stageStates Stage = iota
	stageShortest
	stageWinnerFirst
	stageDuel
	stageRandom

	// Stages is the number of stages.
	Stages = int(iota)
)

var policyStages = [...]Stage{shortest: stageShortest, winnerFirst: stageWinnerFirst, duel: stageDuel}

// String names what the stage works out.
func (s Stage) String() string {
	return [Stages]string{"states", "shortest", "winner first", "duel", "random"}[s]
}
