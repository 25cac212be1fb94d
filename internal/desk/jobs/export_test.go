package jobs

import (
	"github.com/drawhall/drawhall/internal/store"
)

const CallEvery, WatchEvery, SweepAfter, ReportTimeout = callEvery, watchEvery, sweepAfter, reportTimeout

type SearchJob = searchJob

func (sr *Searcher) LastJob() *SearchJob      { return sr.last.Load() }
func (sr *Searcher) Wait()                    { sr.reporting.Wait() }
func (j *searchJob) Row() store.Search        { return j.row }
func (j *searchJob) Planned() <-chan struct{} { return j.planned }
