package job

// The names of the strategies. Package portfolio makes a strategy of each.
const (
	StrategyAuto      = "auto"
	StrategySweep     = "sweep"
	StrategyExact     = "exact"
	StrategyRandom    = "random"
	StrategyStaged    = "staged"
	StrategyPairing   = "pairing"
	StrategyLookahead = "lookahead"
	StrategyNested    = "nested"
)

// Strategies lists the names of the strategies, the default first.
func Strategies() []string {
	return []string{
		StrategyAuto, StrategySweep, StrategyExact,
		StrategyRandom, StrategyStaged, StrategyPairing, StrategyLookahead, StrategyNested,
	}
}
