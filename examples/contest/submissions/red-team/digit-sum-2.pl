$_=eval s/\B/+/gr
