package main

import "fmt"

func printTables(small, large result) {
	fmt.Printf("\n| | %d pods, %d nodes | %d pods, %d nodes |\n|---|---|---|\n", small.pods, small.nodes, large.pods, large.nodes)
	both := func(title, format string, pick func(cost) float64) {
		fmt.Printf("| %s: podmend / k9s | "+format+" / "+format+" | "+format+" / "+format+" |\n",
			title, pick(small.podmend), pick(small.k9s), pick(large.podmend), pick(large.k9s))
	}
	both("first pods on screen, s", "%.2f", func(c cost) float64 { return c.firstPods })
	both("peak memory, MiB", "%.0f", func(c cost) float64 { return c.peakMiB })
	both("share of a core, left alone", "%.3f", func(c cost) float64 { return c.idle })
	both(fmt.Sprintf("share of a core, %d updates a second", churnPerSecond), "%.3f", func(c cost) float64 { return c.churning })
	fmt.Printf("| `podmend scan` / raw lists of pods + of custom objects, s | %.2f / %.2f + %.2f | %.2f / %.2f + %.2f |\n",
		small.scan, small.rawPods, small.rawCustom, large.scan, large.rawPods, large.rawCustom)
	fmt.Printf("| a change on podmend's screen, slowest of %d, ms | %.0f | %.0f |\n",
		2*repeats, small.changeShown*1000, large.changeShown*1000)

	targets(fmt.Sprintf("at %d pods", large.pods))
	target("first pods on screen, over k9s's time", 1.0/20, large.podmend.firstPods/large.k9s.firstPods)
	target("scan, over the raw lists", 2.5, large.scan/(large.rawPods+large.rawCustom))
	target("peak memory, over k9s's", 1.0/8, large.podmend.peakMiB/large.k9s.peakMiB)
	target("CPU under churn, over k9s's", 1.0/10, large.podmend.churning/large.k9s.churning)
	target("a change on screen, ms", 250, large.changeShown*1000)
	target("scan time, over the smaller cluster's", 11, large.scan/small.scan)
	target("peak memory, over the smaller cluster's", 11, large.podmend.peakMiB/small.podmend.peakMiB)
}

// targets begins a table whose rows target prints.
func targets(title string) {
	fmt.Printf("\n| %s | target, at most | measured | |\n|---|---|---|---|\n", title)
}

func target(title string, most, measured float64) {
	verdict := "met"
	if measured > most {
		verdict = "**missed**"
	}
	fmt.Printf("| %s | %.3g | %.3g | %s |\n", title, most, measured, verdict)
}

// ratio is a target for one figure over another. It shows both in the format.
func ratio(title, format string, most, figure, over float64) {
	target(fmt.Sprintf("%s: "+format+" over "+format, title, figure, over), most, figure/over)
}
