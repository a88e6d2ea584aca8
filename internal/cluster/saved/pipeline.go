package saved

import "runtime"

// pipeline does work on all cores, and takes in the results on one, in the order in which the work was given.
type pipeline struct{ pending []chan func() }

// do starts work, which must touch nothing shared. What it returns is called in its turn.
func (p *pipeline) do(work func() func()) {
	result := p.next()
	go func() { result <- work() }()
}

// later has something done once all work so far has been taken in.
func (p *pipeline) later(then func()) { p.next() <- then }

// next waits while much is under way, which is what bounds the memory.
func (p *pipeline) next() chan func() {
	for len(p.pending) >= 8*runtime.GOMAXPROCS(0) {
		p.takeOldest()
	}
	p.pending = append(p.pending, make(chan func(), 1))
	return p.pending[len(p.pending)-1]
}

func (p *pipeline) takeOldest() {
	oldest := p.pending[0]
	p.pending = p.pending[1:]
	(<-oldest)()
}

// drain takes in all work.
func (p *pipeline) drain() {
	for len(p.pending) > 0 {
		p.takeOldest()
	}
}
