hooks:
  post_delete/sleep: pause_after(5)
