package scoring

const MaxQuestions, MaxCachedTaps = maxQuestions, maxCachedTaps

var Shifted = shifted

func (svc *Service) Cached() int { return svc.cache.Len() }
